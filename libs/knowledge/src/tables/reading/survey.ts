import { distinctNames } from '../names.js';
import type { Note } from '../table.js';
import { typeColumn, type Typing } from './column-types.js';
import { isFilled, RowNotes, type Grid, type Place, type Row } from './grid.js';
import { findHead, headerNames, type Head } from './header.js';
import { RowRoles } from './row-roles.js';
import { canSkim, Skimmer, type Run } from './skimmer.js';
import { StrictCsv } from './strict-csv.js';
import { Tally } from './tally.js';
import {
  confirmTotals,
  hasInnerLabel,
  hasTotalLabel,
  isDescribed,
  type Suspect,
} from './totals.js';

const HEAD_ROWS = 120;
/** How far up from the end footers are looked for. */
const TAIL_ROWS = 30;
const MAX_NAME_CHARS = 200;

export interface PlannedColumn extends Typing {
  name: string;
  /** Its place among a row's cells. */
  at: number;
}

/** All that is needed to store one table of a grid. */
export interface Plan {
  columns: PlannedColumn[];
  rowCount: number;
  notes: Note[];
  rows(): Iterable<Row>;
  /** The same rows, with those that were skimmed left as runs of the grid's text. */
  parts(): Iterable<Row | Run>;
  /** How the runs are written, and how many cells their rows have, if there are any. */
  skimmed?: { csv: StrictCsv; width: number };
}

/** The rows that are not blank, from a line at or below the place. */
function* rowsFrom(grid: Grid, place: Place, line = place.line): Generator<Row> {
  for (const row of grid.rows(place)) {
    if (row.line >= line && (grid.header || row.cells.some(isFilled))) yield row;
  }
}

/** Goes through the rows below a header once: sets aside what is no data, and tallies the rest. */
class Survey {
  /** Where another table starts, below this one. */
  next?: Place;
  private readonly notes = new RowNotes();
  private readonly aside = new Set<number>();
  private readonly suspects: Suspect[] = [];
  private readonly tallies: Tally[] = [];
  private readonly names: string[];
  private readonly roles: RowRoles;
  private readonly firstLine: number;
  private lastLine = 0;
  private rowCount = 0;
  private skimmer?: Skimmer;
  private readonly runs: Run[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly head: Head,
    private readonly top: Place,
  ) {
    this.names = grid.header ?? headerNames(head.header);
    this.roles = new RowRoles(head, this.names);
    this.firstLine =
      ((head.units ?? head.header.at(-1) ?? head.above.at(-1))?.line ?? top.line - 1) + 1;
    for (const row of head.above) this.notes.add('ABOVE_HEADER', row);
    if (head.units) this.notes.add('REMARK', head.units);
  }

  plan(): Plan {
    if (this.grid.header) for (const row of this.grid.rows()) this.keep(row);
    else this.sortRows();
    this.settleSuspects();

    const typings = this.typings();
    const used = typings.flatMap((typing, at) =>
      this.names[at]?.trim() || this.tallies[at]?.filled ? { ...typing, at } : [],
    );
    const names = distinctNames(
      used.map(({ at }, index) => {
        const name = this.names[at]?.replace(/[\s\p{Cc}]+/gu, ' ').trim();
        return name?.slice(0, MAX_NAME_CHARS) || `column_${index + 1}`;
      }),
      (name) => name.toLowerCase(),
    );
    const columns = used.map((column, index) => ({ ...column, name: names[index] ?? '' }));
    const hasHeader = this.grid.header ?? this.head.header.length > 0;
    const notes: Note[] = [
      ...(this.grid.notes ?? []),
      ...(hasHeader ? [] : [{ kind: 'NO_HEADER' as const, count: 1 }]),
      ...this.notes.list(),
      ...columns.flatMap(({ name, notes }) => notes.map((note) => ({ ...note, column: name }))),
    ];
    return {
      columns,
      notes,
      rowCount: this.rowCount,
      rows: () => this.keptRows(),
      parts: () => this.keptParts(),
      skimmed: this.runs.length > 0 ? this.skimmer : undefined,
    };
  }

  private *keptRows(): Generator<Row> {
    for (const row of rowsFrom(this.grid, { ...this.top }, this.firstLine)) {
      if (row.line > this.lastLine) return;
      if (!this.aside.has(row.line)) yield row;
    }
  }

  private *keptParts(): Generator<Row | Run> {
    const place = { ...this.top };
    let passed = 0;
    for (const row of rowsFrom(this.grid, place, this.firstLine)) {
      if (row.line > this.lastLine) return;
      if (!this.aside.has(row.line)) yield row;
      const run = this.runs[passed];
      if (run?.from.at !== place.at) continue;
      yield run;
      passed++;
      Object.assign(place, run.to);
    }
  }

  private sortRows(): void {
    const place = { ...this.top };
    let tail: Row[] = [];
    for (const row of rowsFrom(this.grid, place, this.firstLine)) {
      if (this.roles.startsAnother(row, tail)) {
        this.next = { at: row.start ?? 0, line: row.line };
        break;
      }
      const followsRow = tail.at(-1)?.line === row.line - 1;
      tail.push(row);
      if (followsRow && this.skimmer?.isFarFromEnd(place)) {
        for (const earlier of tail.splice(0)) this.sort(earlier);
        this.keepRun(this.skimmer.skim(place));
      }
      if (tail.length < 8 * TAIL_ROWS) continue;
      this.skimmer ??= this.startSkimmer(place);
      for (const earlier of tail.slice(0, -TAIL_ROWS)) this.sort(earlier);
      tail = tail.slice(-TAIL_ROWS);
    }
    const gap = tail.findLastIndex((row, at) => row.line > (tail[at - 1]?.line ?? Infinity) + 1);
    const isApart = (at: number) => gap > 0 && at >= gap && gap >= tail.length - TAIL_ROWS;
    const end = tail.findLastIndex((row, at) => !this.roles.mayBeFooter(row, isApart(at))) + 1;
    tail.forEach((row, at) => {
      if (at < end || (end === 0 && at === 0)) this.sort(row);
      else if (this.roles.mayBeTotal(row)) this.suspect(row, isApart(at) ? 'apart' : 'end');
      else this.setAside('REMARK', row);
    });
  }

  private startSkimmer(place: Place): Skimmer | undefined {
    const { grid, head } = this;
    const width = this.names.length || head.kinds.length;
    if (!grid.delimited || !canSkim(grid.delimited.delimiter, width)) return undefined;
    const { text, delimiter } = grid.delimited;
    const csv = new StrictCsv(delimiter, text.endsWith('\r\n', place.at) ? '\r\n' : '\n');
    return new Skimmer(text, csv, head, this.talliesOf(width).slice(0, width));
  }

  private sort(row: Row): void {
    if (this.roles.repeatsHead(row)) return this.setAside('REPEATED_HEADER', row);
    const { kinds } = this.head;
    if (hasInnerLabel(row, kinds) || (hasTotalLabel(row) && !isDescribed(row, kinds))) {
      return this.suspect(row, 'within');
    }
    if (this.names.length > 1 && this.roles.isRemark(row)) return this.setAside('REMARK', row);
    this.keep(row);
  }

  private setAside(kind: Note['kind'], row: Row): void {
    this.aside.add(row.line);
    this.notes.add(kind, row);
  }

  private suspect(row: Row, place: Suspect['place']): void {
    this.aside.add(row.line);
    this.suspects.push({ row, place });
  }

  private talliesOf(width: number): Tally[] {
    while (this.tallies.length < width) this.tallies.push(new Tally());
    return this.tallies;
  }

  private keep(row: Row): void {
    const { cells, line } = row;
    const tallies = this.talliesOf(cells.length);
    for (let at = 0; at < cells.length; at++) tallies[at]?.add(cells[at] ?? '', line);
    this.rowCount++;
    if (line > this.lastLine) this.lastLine = line;
    if (cells.length !== this.names.length) this.noteRagged(row);
  }

  private keepRun(run: Run | undefined): void {
    if (!run) return;
    this.runs.push(run);
    this.rowCount += run.to.line - run.from.line;
    this.lastLine = run.to.line - 1;
  }

  private noteRagged(row: Row): void {
    if (!this.grid.delimited || this.names.length === 0) return;
    if (row.cells.slice(this.names.length).some(isFilled)) this.notes.add('LONG_ROW', row);
    if (this.names.slice(row.cells.length).some(Boolean)) this.notes.add('SHORT_ROW', row);
  }

  private settleSuspects(): void {
    const { suspects, head } = this;
    if (suspects.length === 0) return;
    const totals = confirmTotals(suspects, this.keptRows(), head.kinds, this.typings());
    for (const suspect of suspects) {
      const { row } = suspect;
      if (totals.has(suspect)) {
        this.notes.add('TOTAL_ROW', row);
        continue;
      }
      const isLabelled = hasTotalLabel(row) && !isDescribed(row, head.kinds);
      if (isLabelled || hasInnerLabel(row, head.kinds)) this.notes.add('TOTAL_KEPT', row);
      this.aside.delete(row.line);
      this.keep(row);
    }
  }

  private typings(): Typing[] {
    const values = this.talliesOf(this.names.length).filter(
      ({ texts, filled }) => texts.count < filled / 2,
    );
    const proven = new Set(values.flatMap((tally) => [...tally.proven]));
    const custom = { proven, delimiter: this.grid.delimited?.delimiter };
    return this.tallies.map((tally) => typeColumn(tally, custom));
  }
}

/** The tables of a grid: one, unless a blank line and another header start a further one. */
export function* plansOf(grid: Grid): Generator<Plan> {
  for (let place: Place | undefined = grid.delimited?.top ?? { at: 0, line: 1 }; place;) {
    const top: Row[] = [];
    for (const row of grid.header ? [] : rowsFrom(grid, { ...place })) {
      if (top.push(row) === HEAD_ROWS) break;
    }
    if (!grid.header && top.length === 0) return;
    const head = grid.header ? { above: [], header: [], kinds: [] } : findHead(top);
    const survey: Survey = new Survey(grid, head, place);
    yield survey.plan();
    place = survey.next;
  }
}

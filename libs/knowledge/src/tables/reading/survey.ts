import { distinctNames } from '../names.js';
import type { Note } from '../table.js';
import { typeColumn, type Typing } from './column-types.js';
import { isFilled, RowNotes, type Grid, type Row } from './grid.js';
import { findHead, headerNames, type Head } from './header.js';
import { RowRoles } from './row-roles.js';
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
  /** The stretch of the grid's text that holds exactly these rows and columns, if one does. */
  verbatim?: { start: number; end: number };
}

function* rowsFrom(grid: Grid, line: number): Generator<Row> {
  for (const row of grid.rows()) {
    if (row.line >= line && (grid.header || row.cells.some(isFilled))) yield row;
  }
}

/** Goes through the rows below a header once: sets aside what is no data, and tallies the rest. */
class Survey {
  /** Where another table starts, below this one. */
  nextLine?: number;
  private readonly notes = new RowNotes();
  private readonly aside = new Set<number>();
  private readonly suspects: Suspect[] = [];
  private readonly tallies: Tally[] = [];
  private readonly names: string[];
  private readonly roles: RowRoles;
  private readonly firstLine: number;
  private lastLine = 0;
  private rowCount = 0;
  private stretch?: { start: number; end: number };
  private isVerbatim = true;

  constructor(
    private readonly grid: Grid,
    private readonly head: Head,
    fromLine: number,
  ) {
    this.names = grid.header ?? headerNames(head.header);
    this.roles = new RowRoles(head, this.names);
    this.firstLine =
      ((head.units ?? head.header.at(-1) ?? head.above.at(-1))?.line ?? fromLine - 1) + 1;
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
    const isVerbatim =
      this.isVerbatim &&
      columns.length === this.names.length &&
      columns.every(({ conversions }) => conversions.every(({ convert }) => !convert));
    const verbatim = isVerbatim ? this.stretch : undefined;
    return { columns, notes, verbatim, rowCount: this.rowCount, rows: () => this.keptRows() };
  }

  private *keptRows(): Generator<Row> {
    for (const row of rowsFrom(this.grid, this.firstLine)) {
      if (row.line > this.lastLine) return;
      if (!this.aside.has(row.line)) yield row;
    }
  }

  private sortRows(): void {
    let tail: Row[] = [];
    for (const row of rowsFrom(this.grid, this.firstLine)) {
      if (this.roles.startsAnother(row, tail)) {
        this.nextLine = row.line;
        break;
      }
      if (tail.push(row) < 8 * TAIL_ROWS) continue;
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

  private keep(row: Row): void {
    const { cells, line, start, end } = row;
    const { tallies, stretch } = this;
    while (tallies.length < cells.length) tallies.push(new Tally());
    for (let at = 0; at < cells.length; at++) tallies[at]?.add(cells[at] ?? '', line);
    this.rowCount++;
    if (line > this.lastLine) this.lastLine = line;

    if (cells.length !== this.names.length) this.noteRagged(row);
    if (start === undefined || end === undefined) this.isVerbatim = false;
    else if (!stretch) this.stretch = { start, end };
    else if (stretch.end === start) stretch.end = end;
    else this.isVerbatim = false;
  }

  private noteRagged(row: Row): void {
    this.isVerbatim = false;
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
    while (this.tallies.length < this.names.length) this.tallies.push(new Tally());
    const values = this.tallies.filter(({ texts, filled }) => texts.count < filled / 2);
    const proven = new Set(values.flatMap((tally) => [...tally.proven]));
    const custom = { proven, delimiter: this.grid.delimited?.delimiter };
    return this.tallies.map((tally) => typeColumn(tally, custom));
  }
}

/** The tables of a grid: one, unless a blank line and another header start a further one. */
export function* plansOf(grid: Grid): Generator<Plan> {
  for (let line: number | undefined = 1; line !== undefined;) {
    const top: Row[] = [];
    for (const row of grid.header ? [] : rowsFrom(grid, line)) {
      if (top.push(row) === HEAD_ROWS) break;
    }
    if (!grid.header && top.length === 0) return;
    const head = grid.header ? { above: [], header: [], kinds: [] } : findHead(top);
    const survey: Survey = new Survey(grid, head, line);
    yield survey.plan();
    line = survey.nextLine;
  }
}

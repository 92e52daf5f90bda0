import { isFilled, type Place, type Row } from './grid.js';
import type { Head } from './header.js';
import { KnownCells } from './known-cells.js';
import { literalPattern } from './shapes.js';
import { unquoted, type StrictCsv } from './strict-csv.js';
import type { Tally } from './tally.js';
import { innerLabelPattern, totalLabelPattern } from './totals.js';

/** Lines above a blank one or the end, which may be footers and so are never skimmed. */
const MARGIN_LINES = 240;
/** No skimmed row is longer, so that a run can be cut at any line break and still be read. */
export const MAX_MATCH_CHARS = 2 ** 19;
const BLOCK_ROWS = 32;
/** After so many rows that were matched singly, the patterns take up what has been learned. */
const LESSON_ROWS = 512;
/** A pattern for more columns takes longer to compile than it saves. */
const MAX_WIDTH = 300;

export function canSkim(delimiter: string, width: number): boolean {
  return ',;|\t\x1f'.includes(delimiter) && width <= MAX_WIDTH;
}

/** Rows of data that follow each other in strict CSV, each with the same number of cells. */
export interface Run {
  from: Place;
  to: Place;
}

/**
 * Passes over the rows of a delimited text that no rule could set aside, without splitting them.
 * It decides nothing: it stops at any other row, and gives each unfamiliar cell to its tally.
 */
export class Skimmer {
  private readonly columns: KnownCells[];
  private readonly blankLine: RegExp;
  private readonly guard: string;
  /** The columns whose unusual cells `single` captures. */
  private watched: KnownCells[] = [];
  private single = /(?!)/y;
  /** Matches many rows at once, if all of their cells are usual. */
  private block = /(?!)/y;
  private source = '';
  private untilLesson = 0;
  private untilBlock = 0;
  private nextBlank = -1;
  private limit = 0;

  constructor(
    private readonly text: string,
    readonly csv: StrictCsv,
    private readonly head: Head,
    tallies: Tally[],
  ) {
    this.columns = tallies.map((tally) => new KnownCells(tally));
    const { gap, cell, lineBreak } = csv;
    this.blankLine = new RegExp(String.raw`\n(?:[^\S\r\n]|[${gap}"=\u200B])*[\r\n]`, 'g');
    const empty = '(?:"")?';
    const leading = `(?:${empty}${gap})*`;
    const loneCell = `${cell}(?:${gap}${empty})*${lineBreak}`;
    const odd = [totalLabelPattern(csv), ...(tallies.length > 1 ? [loneCell] : [])];
    const headers = head.header.map((row) => `|${this.startOf(row)}`);
    this.guard = `(?!${leading}(?:${odd.join('|')})${headers.join('')})`;
  }

  get width(): number {
    return this.columns.length;
  }

  /** Whether the table surely goes on well below this place. */
  isFarFromEnd({ at }: Place): boolean {
    const { text, blankLine } = this;
    if (at > this.nextBlank) {
      blankLine.lastIndex = at - 1;
      this.limit = this.nextBlank = blankLine.exec(text)?.index ?? text.length;
      for (let lines = 0; lines < MARGIN_LINES && this.limit > at; lines++) {
        this.limit = text.lastIndexOf('\n', this.limit - 1);
      }
    }
    return at < this.limit;
  }

  /** Tallies as many rows as it can, and moves the place past them. */
  skim(place: Place): Run | undefined {
    const from = { ...place };
    while (this.takeBlock(place) || this.takeRow(place));
    return place.at > from.at ? { from, to: { ...place } } : undefined;
  }

  private takeBlock(place: Place): boolean {
    if (this.untilBlock-- > 0) return false;
    const { block } = this;
    block.lastIndex = place.at;
    if (!block.test(this.text) || !this.reaches(place, block)) {
      this.untilBlock = BLOCK_ROWS;
      return false;
    }
    for (const column of this.watched) column.addUsual(BLOCK_ROWS);
    place.at = block.lastIndex;
    place.line += BLOCK_ROWS;
    return true;
  }

  private takeRow(place: Place): boolean {
    if (this.untilLesson-- === 0) this.learn();
    const { single } = this;
    single.lastIndex = place.at;
    const found = single.exec(this.text);
    if (!found || !this.reaches(place, single)) return false;
    let group = 1;
    for (const column of this.watched) {
      const cell = found[group++];
      if (cell === undefined) column.addUsual(1);
      else column.add(unquoted(cell), place.line);
    }
    place.at = single.lastIndex;
    place.line++;
    return true;
  }

  private reaches({ at }: Place, { lastIndex }: RegExp): boolean {
    return lastIndex <= this.limit && lastIndex - at <= MAX_MATCH_CHARS;
  }

  private learn(): void {
    const { csv, columns } = this;
    this.untilLesson = LESSON_ROWS;
    this.watched = columns.filter(({ isText }) => !isText);
    const cells = columns.map((column, at) => {
      const noLabel = innerLabelPattern(csv, this.head.kinds, at);
      const any = noLabel ? `(?!${noLabel})${csv.cell}` : csv.cell;
      if (column.isText) return { usual: any, any };
      const patterns = column.chooseUsual();
      const usual = patterns.length > 0 ? csv.oneOf(patterns) : '(?!)';
      // The two ways exclude each other, or a row that fails would be retried in every mix of them.
      const other = `(?!${usual}${csv.cellEnd})(${any})`;
      return { usual, any: `(?:${usual}|${other})` };
    });
    const source = this.guard + csv.row(cells.map(({ any }) => any));
    if (source === this.source) return;
    this.source = source;
    this.single = new RegExp(source, 'y');
    const usualRow = this.guard + csv.row(cells.map(({ usual }) => usual));
    this.block = new RegExp(`(?:${usualRow}){${BLOCK_ROWS}}`, 'y');
  }

  /** Matches a row that starts as this one does, up to its first word. */
  private startOf({ cells }: Row): string {
    const { gap, cellEnd } = this.csv;
    return cells
      .slice(0, cells.findIndex(isFilled) + 1)
      .map((cell) => `"*${literalPattern(String(cell)).replace(/"+/g, '"+')}"*`)
      .join(gap)
      .concat(cellEnd);
  }
}

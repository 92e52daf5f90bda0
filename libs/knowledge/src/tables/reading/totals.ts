import type { Typing } from './column-types.js';
import { isFilled, type RawCell, type Row } from './grid.js';
import { holdsValues } from './header.js';
import { readNumber } from './numbers.js';
import type { StrictCsv } from './strict-csv.js';
import type { CellKind } from './tally.js';

const WORD = String.raw`(?:(?:grand|sub)[- ]?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|zwischensumme|insgesamt|totale|totaal|sous-total|average|mean|итого`;
const HAN = '合 *计|总 *计|小 *计|总和|汇总|合計|総計|總計|小計|平均值?|합계';
const ONLY_LABEL = new RegExp(String.raw`^(?:${WORD}|${HAN}) ?[:：]?$`, 'iu');
const WITH_LABEL = new RegExp(String.raw`^(?:${WORD})\b|\b(?:sub)?total:?$|${HAN}`, 'i');
/** How many earlier totals a group may reach back over. */
const NESTING = 50;
const LABEL_COLUMNS = 4;

/** A row that may be the sum of others. */
export interface Suspect {
  row: Row;
  /** Stands after the last row of data, or after a blank line there. */
  place: 'within' | 'end' | 'apart';
}

interface Sums {
  rows: number;
  columns: number[];
}

function labelOf({ cells }: Row): string {
  return String(cells.find(isFilled) ?? '');
}

function wordColumns(kinds: CellKind[]): number[] {
  return kinds.flatMap((kind, at) => (kind === 'text' || kind === 'date' ? at : []));
}

export function hasTotalLabel(row: Row): boolean {
  return WITH_LABEL.test(labelOf(row));
}

/** As in `North, Total, 30`, which may be a subtotal or one of the data's own categories. */
export function hasInnerLabel({ cells }: Row, kinds: CellKind[]): boolean {
  for (let at = cells.findIndex(isFilled) + 1; at < Math.min(cells.length, LABEL_COLUMNS); at++) {
    if (kinds[at] === 'text' && ONLY_LABEL.test(String(cells[at]))) return true;
  }
  return false;
}

function inAnyCase(pattern: string): string {
  return pattern.replace(/\p{Ll}/gu, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** Matches at the start of any cell that gives its row `hasTotalLabel`, and of a few others. */
export function totalLabelPattern({ letter }: StrictCsv): string {
  const before = `(?:"(?:[^"]*""){0,1000}[^"]*|${letter}*)`;
  return String.raw`"?(?:${inAnyCase(WORD)})\b|${before}(?:${inAnyCase('total')}|${HAN})`;
}

/** Matches a cell that gives its row `hasInnerLabel`, if one of that column can. */
export function innerLabelPattern({ cellEnd }: StrictCsv, kinds: CellKind[], at: number) {
  if (at >= LABEL_COLUMNS || kinds[at] !== 'text') return undefined;
  return `"?(?:${inAnyCase(WORD)}|${HAN}) ?[:：]?"?${cellEnd}`;
}

/** Whether it lacks what describes a row of data, or has its label where a value belongs. */
export function hasGaps({ cells }: Row, kinds: CellKind[]): boolean {
  const label = cells.findIndex(isFilled);
  if (holdsValues(kinds[label])) return true;
  const others = wordColumns(kinds).filter((at) => at !== label);
  const lacksNumbers = !cells.some((cell, at) => kinds[at] === 'number' && isFilled(cell));
  const isBlank = (at: number) => /^(?:[-–—]*|all)$/i.test(String(cells[at] ?? ''));
  return lacksNumbers || (others.length > 0 && others.every(isBlank));
}

/** A company called Total, with its town beside it, is data whatever its figures. */
export function isDescribed(row: Row, kinds: CellKind[]): boolean {
  return wordColumns(kinds).length > 1 && !hasGaps(row, kinds);
}

export function isBareFigures({ cells }: Row, kinds: CellKind[]): boolean {
  const words = wordColumns(kinds);
  return words.length > 0 && words.every((at) => !isFilled(cells[at]));
}

function figure(cell: RawCell | undefined, typing: Typing | undefined): string {
  if (!typing?.isNumeric || !isFilled(cell)) return '';
  const { convert } = typing.conversions[0];
  return typeof cell === 'string' && convert ? convert(cell) : String(cell);
}

/** A total may be the only number of its column that is large enough for a thousands mark. */
function totalFigure(cell: RawCell, typing: Typing | undefined): string {
  const shown = figure(cell, typing);
  const numeral = Number.isNaN(Number(shown)) ? readNumber(shown) : undefined;
  return numeral?.DECIMAL_POINT ?? numeral?.DECIMAL_COMMA ?? shown;
}

/** The sums of the rows above each suspect, and of all rows. */
function addUp(suspects: Suspect[], rows: Iterable<Row>, typings: Typing[]) {
  const running: Sums = { rows: 0, columns: typings.map(() => 0) };
  const before: Sums[] = [];
  const reach = (line: number) => {
    while ((suspects[before.length]?.row.line ?? Infinity) < line) {
      before.push({ rows: running.rows, columns: [...running.columns] });
    }
  };
  for (const { cells, line } of rows) {
    reach(line);
    running.rows++;
    const { columns } = running;
    for (let at = 0; at < columns.length; at++) {
      columns[at] = (columns[at] ?? 0) + (Number(figure(cells[at], typings[at])) || 0);
    }
  }
  reach(Infinity);
  return { before, running };
}

/** The suspects that are totals: by their label and gaps, or because they add up. */
export function confirmTotals(
  suspects: Suspect[],
  rows: Iterable<Row>,
  kinds: CellKind[],
  typings: Typing[],
): Set<Suspect> {
  let sums: ReturnType<typeof addUp> | undefined;
  const nothing: Sums = { rows: 0, columns: [] };
  const isTotal = ({ row, place }: Suspect, index: number) => {
    const label = labelOf(row);
    const stands = place === 'apart' || hasGaps(row, kinds);
    const isLabelled = ONLY_LABEL.test(label) || (place === 'apart' && hasTotalLabel(row));
    if (stands && isLabelled && (place !== 'within' || kinds.includes('number'))) return true;

    const { before, running } = (sums ??= addUp(suspects, rows, typings));
    const here = before[index] ?? nothing;
    const starts = [nothing, ...before.slice(Math.max(index - NESTING, 0), index)];
    const spans = [...starts.map((start) => [start, here]), [here, running]];
    const isInner = hasInnerLabel(row, kinds);
    const fewest = isInner || (hasTotalLabel(row) && (stands || /^sub|小/i.test(label))) ? 1 : 2;
    return spans.some(([from = nothing, to = nothing]) => {
      const count = to.rows - from.rows;
      const fits = (cell: RawCell, at: number) => {
        const shown = totalFigure(cell, typings[at]);
        const sum = (to.columns[at] ?? 0) - (from.columns[at] ?? 0);
        const expected = /^(?:average|mean|平均)/i.test(label) ? sum / count : sum;
        const slack = 0.51 * 10 ** -(shown.split('.')[1]?.length ?? 0) + Math.abs(sum) * 1e-12;
        return Number(shown) !== 0 && Math.abs(Number(shown) - expected) <= slack;
      };
      if (count < fewest) return false;
      if (isInner || hasTotalLabel(row)) return row.cells.some(fits);
      return row.cells.every((cell, at) => !isFilled(cell) || fits(cell, at));
    });
  };
  const totals = new Set(suspects.filter(isTotal));
  // To set aside only some rows of a category would be wrong whichever they are.
  const inner = suspects.filter(({ row }) => hasInnerLabel(row, kinds));
  if (!inner.every((each) => totals.has(each))) for (const each of inner) totals.delete(each);
  return totals;
}

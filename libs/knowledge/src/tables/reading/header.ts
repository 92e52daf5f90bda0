import { filledCount, isFilled, type Row } from './grid.js';
import { kindOf, type CellKind } from './tally.js';

/** How far down a header is looked for. */
const MAX_ROWS_ABOVE = 40;

/** The top of a table. */
export interface Head {
  /** Titles and the like. */
  above: Row[];
  /** None, one, or a row of groups and the row below it. */
  header: Row[];
  /** A row of units, below a header that needs none to tell its columns apart. */
  units?: Row;
  /** What each column mostly holds. */
  kinds: CellKind[];
}

function commonest<Value>(values: Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  // Of two that are as common, the later is further from the titles.
  return values.findLast((value) => counts.get(value) === Math.max(...counts.values()));
}

function columnKinds(rows: Row[]): CellKind[] {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, at) => {
    const kinds = rows.map(({ cells }) => kindOf(cells[at])).filter((kind) => kind !== 'empty');
    return commonest(kinds) ?? 'empty';
  });
}

export function holdsValues(kind: CellKind | undefined): boolean {
  return kind === 'number' || kind === 'date' || kind === 'truth';
}

/** Years, or 1, 2, 3, as they head the columns of a cross table. */
function isSeries(numbers: number[]): boolean {
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] ?? 0));
  const areYears = numbers.every((year) => Number.isInteger(year) && year > 1800 && year < 2200);
  if (areYears) return numbers.length > 1 && steps.every((step) => step && Math.abs(step) <= 10);
  return numbers.length > 2 && steps.every((step) => step === 1);
}

/** Whether a row has words where its columns have values, and no values there. */
export function isLabels({ cells }: Row, kinds: CellKind[]): boolean {
  const found = cells.flatMap((cell, at) => (holdsValues(kinds[at]) ? kindOf(cell) : []));
  return found.includes('text') && !found.some(holdsValues);
}

/** Whether a row is like those below it. */
function isData(row: Row, kinds: CellKind[]): boolean {
  const typed = row.cells.flatMap((cell, at) =>
    holdsValues(kinds[at]) && kindOf(cell) !== 'empty' ? { cell, kind: kinds[at] } : [],
  );
  if (typed.length === 0 || typed.some(({ cell, kind }) => kindOf(cell) !== kind)) return false;
  const numbers = typed.filter(({ kind }) => kind === 'number').map(({ cell }) => Number(cell));
  const hasCorner = !holdsValues(kinds[row.cells.findIndex(isFilled)]) || row.cells[0] === '';
  return !(hasCorner && numbers.length === typed.length && isSeries(numbers));
}

function adjoin(upper: Row, lower: Row): boolean {
  return lower.line === upper.line + 1;
}

/** Whether two rows name the columns together: groups above names, or names above units. */
function areOneHeader(upper: Row, lower: Row, kinds: CellKind[]): boolean {
  if (!adjoin(upper, lower) || isData(lower, kinds) || isData(upper, kinds)) return false;
  const first = kinds.findIndex((kind) => kind !== 'empty');
  const groups = upper.cells.flatMap((cell, at) => (isFilled(cell) ? at : []));
  if (groups.length === 1 && groups[0] === first) return false;

  const names = lower.cells.filter(isFilled);
  const repeats = new Set(names).size < names.length;
  const completes = groups.some((at) => [upper.cells[at], ''].includes(lower.cells[at] ?? ''));
  const spans = groups.length > 1 && groups.some((at, index) => at !== first + index);
  const merged = groups.some((at) => upper.cells[at] === upper.cells[at + 1]);
  const overYears = groups[0] !== first && names.some((name) => kindOf(name) === 'number');
  if (!kinds.some(holdsValues)) return repeats && (spans || merged);
  const hasWords = isLabels(lower, kinds) || filledCount(upper) < filledCount(lower) || completes;
  return hasWords && (repeats || completes || spans || merged || overYears);
}

/** Whether a row has a word of its own for every column. */
function namesAll({ cells }: Row, width: number): boolean {
  const names = cells.filter(isFilled);
  const areWords = names.every((name) => kindOf(name) === 'text');
  return areWords && names.length >= width && new Set(names).size === names.length;
}

/** The place of the row that names the columns, or of the first row of data if none does. */
function findNames(rows: Row[], width: number, kinds: CellKind[]): number {
  const top = rows.slice(0, MAX_ROWS_ABOVE);
  const full = Math.max(
    top.findIndex((row) => filledCount(row) >= width),
    0,
  );
  const [above, row] = [rows[full - 1], rows[full]];
  if (!row) return 0;

  // Lines such as "Author,Ann" are as wide as a narrow table, but a blank line ends them.
  const afterGap = top.findIndex((next, at) => {
    const before = top[at - 1];
    const isLikeFirst = next.cells.join() === row.cells.join();
    if (at <= full || !before || adjoin(before, next) || isLikeFirst) return false;
    return filledCount(next) >= width && isLabels(next, kinds);
  });
  const between = top.slice(full, afterGap);
  const isTable = between.length > 1 && isLabels(row, kinds) && !/[:：]$/.test(`${row.cells[0]}`);
  if (afterGap > 0 && !(isTable && between.slice(1).every((each) => isData(each, kinds)))) {
    return afterGap;
  }
  const firstValue = top.findIndex((each) => !isLabels(each, kinds));
  if (width === 1 && firstValue > 0) return firstValue - 1;
  if (!above || isLabels(row, kinds)) return full;

  // A header may leave cells empty, such as the one above the rows' names.
  const isTitle = filledCount(above) === 1 && above.cells[0] !== '';
  const namesAbove = kinds.some(holdsValues)
    ? isData(row, kinds)
    : adjoin(above, row) && filledCount(above) > width / 2 && !/[:：]$/.test(`${above.cells[0]}`);
  if (!namesAbove || isTitle) return full;
  const labels = top.slice(0, full).findLastIndex((each) => !isData(each, kinds));
  return Math.max(labels, 0);
}

/** `rows` are the first that are not blank. */
export function findHead(rows: Row[]): Head {
  const counts = rows.map(filledCount);
  const wide = counts.filter((count) => count > 1);
  const usual = commonest(wide) ?? 1;
  // Where few rows are wider than one cell, the table is as wide as the first of them.
  const width = wide.length < counts.length / 4 ? Math.min(usual, wide[0] ?? 1) : usual;
  const start = counts.findIndex((count) => count >= width);
  const body = rows.slice(start + 1);
  const kinds = columnKinds(body.length > 0 ? body : rows.slice(start));

  const at = findNames(rows, width, kinds);
  const [upper, names, lower] = [rows[at - 1], rows[at], rows[at + 1]];
  const head = (from: number, to: number) => ({
    above: rows.slice(0, from),
    header: rows.slice(from, to),
    kinds,
  });
  if (!names || isData(names, kinds)) return head(at, at);
  const pair = (from: number, one: Row, other: Row): Head => {
    if (namesAll(one, width)) return { ...head(from, from + 1), units: other };
    return head(namesAll(other, width) ? from + 1 : from, from + 2);
  };
  if (upper && areOneHeader(upper, names, kinds)) return pair(at - 1, upper, names);
  if (lower && rows[at + 2] && areOneHeader(names, lower, kinds)) return pair(at, names, lower);
  return head(at, at + 1);
}

/** A group's name holds for the columns to its right, up to the next group. */
export function headerNames([upper, lower]: Row[]): string[] {
  const width = Math.max(upper?.cells.length ?? 0, lower?.cells.length ?? 0);
  let group = '';
  return Array.from({ length: width }, (_, at) => {
    const [own, name] = [String(upper?.cells[at] ?? ''), String(lower?.cells[at] ?? '')];
    if (own) group = name && name !== own ? own : '';
    return name && name !== own ? `${group} ${name}` : own;
  });
}

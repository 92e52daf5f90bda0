import { closeSync, openSync, writeFileSync } from 'node:fs';
import { literal } from '../names.js';
import type { Conversion } from './column-types.js';
import type { Grid, RawCell } from './grid.js';
import { MAX_MATCH_CHARS, type Run } from './skimmer.js';
import { StrictCsv, unquoted } from './strict-csv.js';
import type { Plan, PlannedColumn } from './survey.js';

/** Short enough for a piece to be freed young. */
const PIECE_CHARS = 2 ** 15;
/** DuckDB's own buffers, of 16 lines, take more memory and are no quicker. */
const BUFFER_LINES = 4;

/** One reading of a column, under its name in the Parquet file. */
export interface Field extends Conversion {
  key: string;
  at: number;
}

export function fieldsOf({ at, conversions }: PlannedColumn): Field[] {
  return conversions.map((conversion, index) => ({ ...conversion, at, key: `c${at}_${index}` }));
}

/** The fields that each cell of a row becomes. A blank column gets one too, so that runs fit. */
function layoutOf({ columns, skimmed }: Plan): Field[][] {
  const length = Math.max(skimmed?.width ?? 0, (columns.at(-1)?.at ?? 0) + 1);
  const layout = Array.from({ length }, (_, at): Field[] => [
    { at, key: `blank${at}`, type: 'VARCHAR' },
  ]);
  for (const column of columns) layout[column.at] = fieldsOf(column);
  return layout;
}

function written(cell: RawCell, fields: Field[], csv: StrictCsv): string {
  let text: string | undefined;
  for (const { convert } of fields) {
    const value =
      typeof cell === 'number' ? String(cell) : csv.write(convert && cell ? convert(cell) : cell);
    text = text === undefined ? value : text + csv.delimiter + value;
  }
  return text ?? '';
}

/** Writes runs as they stand, but for the cells that are respelled and the columns that they lack. */
function runWriter(text: string, layout: Field[][], csv: StrictCsv, width: number) {
  const own = layout.slice(0, width);
  const changes = (fields: Field[]) => fields.some(({ convert }) => convert);
  const changed = own.filter(changes);
  const end = csv.delimiter.repeat(layout.slice(width).flat().length) + csv.lineBreak;
  // The groups are what stays and what changes, by turns.
  const cells = own.map((fields) => (changes(fields) ? `)(${csv.cell})(` : csv.cell));
  const row = new RegExp(`(${cells.join(csv.gap)})${csv.lineBreak}`, 'y');

  function* respelled({ from, to }: Run): Generator<string> {
    for (row.lastIndex = from.at; row.lastIndex < to.at;) {
      const found = row.exec(text);
      if (!found) throw new Error('A row that was skimmed could not be split.');
      let line = found[1] ?? '';
      let group = 2;
      for (const fields of changed) {
        line += written(unquoted(found[group++] ?? ''), fields, csv) + found[group++];
      }
      yield line ? line + end : `""${end}`;
    }
  }
  function* verbatim({ from, to }: Run): Generator<string> {
    for (let { at } = from; at < to.at;) {
      const stop = Math.min(text.indexOf('\n', at + PIECE_CHARS) + 1 || to.at, to.at);
      yield text.slice(at, stop);
      at = stop;
    }
  }
  return changed.length === 0 && end === csv.lineBreak ? verbatim : respelled;
}

function* linesOf(grid: Grid, plan: Plan, layout: Field[][], csv: StrictCsv): Generator<string> {
  const writeRun = runWriter(grid.delimited?.text ?? '', layout, csv, plan.skimmed?.width ?? 0);
  for (const part of plan.parts()) {
    if ('cells' in part) {
      const values = layout.map((fields, at) => written(part.cells[at] ?? '', fields, csv));
      yield (values.join(csv.delimiter) || '""') + csv.lineBreak;
    } else {
      yield* writeRun(part);
    }
  }
}

function* inPieces(lines: Iterable<string>): Generator<string> {
  let piece = '';
  for (const line of lines) {
    piece += line;
    if (piece.length < PIECE_CHARS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

/** Writes a table as strict CSV, with values spelled as SQL spells them. Gives the SQL that reads it. */
export function writeCleanCsv(grid: Grid, plan: Plan, path: string): string {
  const layout = layoutOf(plan);
  const csv = plan.skimmed?.csv ?? new StrictCsv();
  let longest = 0;
  const file = openSync(path, 'w');
  try {
    for (const piece of inPieces(linesOf(grid, plan, layout, csv))) {
      longest = Math.max(longest, piece.length);
      writeFileSync(file, piece);
    }
  } finally {
    closeSync(file);
  }
  // A character takes up to three bytes.
  const lineBytes = 3 * (longest + MAX_MATCH_CHARS);
  const columns = layout.flat().map(({ key, type }) => `${key}: '${type}'`);
  return `read_csv(${literal(path)}, auto_detect = false, header = false,
    columns = {${columns.join(', ')}}, delim = ${literal(csv.delimiter)}, quote = '"', escape = '"',
    max_line_size = ${lineBytes}, buffer_size = ${BUFFER_LINES * lineBytes})`;
}

import { writeFile } from 'node:fs/promises';
import type { DuckDBConnection } from '@duckdb/node-api';
import type { Cell } from '@waggle/contracts';
import { Unreadable } from '../../formats/format.js';
import { cellOf, openDatabase } from '../duckdb.js';
import { distinctNames, literal, slug, tablePath } from '../names.js';
import type { Column, Reading, Table } from '../table.js';
import type { Conversion } from './column-types.js';
import type { Grid } from './grid.js';
import { plansOf, type Plan } from './survey.js';

const SAMPLE_ROWS = 5;
const SHOWN_CHARS = 80;
const PIECE_CHARS = 2 ** 20;
/** Cells in one row group, of which each thread holds one while it writes. */
const GROUP_CELLS = 1_000_000;

/** Where and within which limits a file's tables are written. */
export interface TableOrder {
  folder: string;
  memoryMb: number;
  maxColumns: number;
  maxTables: number;
}

interface Field extends Conversion {
  key: string;
  at: number;
}

function fieldsOf({ at, conversions }: Plan['columns'][number]): Field[] {
  return conversions.map((conversion, index) => ({ ...conversion, at, key: `c${at}_${index}` }));
}

function* piecesOf(text: string, start: number, end: number): Generator<string> {
  while (start < end) {
    const stop = Math.min(text.indexOf('\n', start + PIECE_CHARS) + 1 || end, end);
    yield text.slice(start, stop);
    start = stop;
  }
}

/** The rows as strict CSV, with every value spelled as SQL reads it. */
function* rewritten(plan: Plan, fields: Field[]): Generator<string> {
  let piece = '';
  for (const { cells } of plan.rows()) {
    const values = fields.map(({ at, convert }) => {
      const cell = cells[at] ?? '';
      if (typeof cell === 'number') return cell;
      const value = convert && cell ? convert(cell) : cell;
      return /[",\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    });
    piece += `${values.join(',') || '""'}\n`;
    if (piece.length < PIECE_CHARS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

async function writeParquet(database: DuckDBConnection, grid: Grid, plan: Plan, path: string) {
  const fields = plan.columns.flatMap(fieldsOf);
  const { verbatim } = plan;
  const source = verbatim && grid.delimited;
  const csv = `${path}.csv`;
  let longest = 0;
  function* measured(pieces: Iterable<string>): Generator<Buffer> {
    for (const piece of pieces) {
      const bytes = Buffer.from(piece);
      longest = Math.max(longest, bytes.length);
      yield bytes;
    }
  }
  const pieces = source
    ? piecesOf(source.text, verbatim.start, verbatim.end)
    : rewritten(plan, fields);
  await writeFile(csv, measured(pieces));

  const columns = fields.map(({ key, type }) => `${key}: '${type}'`).join(', ');
  const groupRows = Math.max(2048, Math.floor(GROUP_CELLS / fields.length));
  const { rowsChanged } = await database.run(
    `COPY (FROM read_csv(${literal(csv)}, auto_detect = false, header = false, columns = {${columns}},
       delim = ${literal(source?.delimiter ?? ',')}, quote = '"', escape = '"',
       max_line_size = ${2 * longest + PIECE_CHARS}))
     TO ${literal(path)} (FORMAT parquet, ROW_GROUP_SIZE ${groupRows})`,
  );
  if (rowsChanged !== plan.rowCount) {
    throw new Error(`Of a table's ${plan.rowCount} rows, ${rowsChanged} were stored.`);
  }
}

function shown(cell: Cell = null): Cell {
  if (typeof cell !== 'string' || cell.length <= SHOWN_CHARS) return cell;
  return `${[...cell.slice(0, SHOWN_CHARS + 1)].slice(0, -1).join('')}…`;
}

async function profile(database: DuckDBConnection, plan: Plan, path: string): Promise<Column[]> {
  const select = async (list: string, rest = '') => {
    const result = await database.runAndReadAll(`SELECT ${list} FROM ${literal(path)} ${rest}`);
    return result.getRows().map((row) => row.map(cellOf));
  };
  const fields = plan.columns.flatMap(fieldsOf);
  const measures = fields.map(({ key, type }) =>
    type === 'VARCHAR' ? `count(${key}), NULL, NULL` : `count(${key}), min(${key}), max(${key})`,
  );
  const [measured = []] = await select(measures.join(', '));
  const sample = await select('*', `LIMIT ${SAMPLE_ROWS}`);

  const readings = fields.map(({ key, choice, type, example }, index): Reading => {
    const [count, min = null, max = null] = measured.slice(3 * index, 3 * index + 3);
    const empties = plan.rowCount - Number(count);
    const cells = sample.map((row) => shown(row[index]));
    return { key, choice, type, example, empties, min, max, sample: cells };
  });
  return plan.columns.flatMap(({ name, conversions }) => {
    const [first, ...others] = readings.splice(0, conversions.length);
    return first ? { name, readings: [first, ...others] } : [];
  });
}

/** Finds the tables of a file's grids, and writes each to its `tablePath`. */
export async function storeGrids(
  grids: Grid[],
  order: TableOrder,
  onProgress: (share: number) => void,
): Promise<Table[]> {
  const opened = await openDatabase(order.memoryMb);
  const database = opened.connection;
  try {
    const tables: Table[] = [];
    for (const [done, grid] of grids.entries()) {
      for (const plan of plansOf(grid)) {
        if (plan.columns.length === 0) continue;
        checkLimits(plan, tables.length + 1, order);
        onProgress((done + 0.5) / grids.length);
        const path = tablePath(order.folder, tables.length);
        await writeParquet(database, grid, plan, path);
        const columns = await profile(database, plan, path);
        tables.push({ sheet: grid.name, rowCount: plan.rowCount, columns, notes: plan.notes });
      }
    }
    const sheets = distinctNames(
      tables.map(({ sheet }) => sheet ?? 'table'),
      slug,
    );
    return tables.map((table, at) => ({ ...table, sheet: sheets[1] ? sheets[at] : undefined }));
  } finally {
    opened.close();
  }
}

function checkLimits({ columns }: Plan, tables: number, { maxColumns, maxTables }: TableOrder) {
  if (columns.length > maxColumns) {
    throw new Unreadable(
      `A table has ${columns.length} columns, and the limit is ${maxColumns}. Split it, or raise WAGGLE_TABLE_COLUMNS.`,
    );
  }
  if (tables > maxTables) {
    throw new Unreadable(
      `The file holds more than ${maxTables} tables. Split it, or raise WAGGLE_FILE_TABLES.`,
    );
  }
}

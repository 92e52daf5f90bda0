import type { DuckDBConnection } from '@duckdb/node-api';
import type { Cell } from '@waggle/contracts';
import { Unreadable } from '../../formats/format.js';
import { cellOf, openDatabase } from '../duckdb.js';
import { distinctNames, literal, slug, tablePath } from '../names.js';
import type { Column, Reading, Table } from '../table.js';
import { fieldsOf, writeCleanCsv } from './clean-csv.js';
import type { Grid } from './grid.js';
import { plansOf, type Plan } from './survey.js';

const SAMPLE_ROWS = 5;
const SHOWN_CHARS = 80;
/** Cells in one row group, of which each thread holds one while it writes. */
const GROUP_CELLS = 1_000_000;

/** Where and within which limits a file's tables are written. */
export interface TableOrder {
  folder: string;
  memoryMb: number;
  maxColumns: number;
  maxTables: number;
}

async function writeParquet(database: DuckDBConnection, grid: Grid, plan: Plan, path: string) {
  const keys = plan.columns.flatMap(fieldsOf).map(({ key }) => key);
  const source = writeCleanCsv(grid, plan, `${path}.csv`);
  const groupRows = Math.max(2048, Math.floor(GROUP_CELLS / keys.length));
  // Dictionaries cost a sixth of the time, and save little beside the compression.
  const { rowsChanged } = await database.run(
    `COPY (SELECT ${keys.join(', ')} FROM ${source}) TO ${literal(path)}
     (FORMAT parquet, ROW_GROUP_SIZE ${groupRows}, DICTIONARY_SIZE_LIMIT 0)`,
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

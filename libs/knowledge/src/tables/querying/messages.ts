import type { Cell } from '@waggle/contracts';

/** A Parquet file under the name that the query calls it by. */
export interface View {
  name: string;
  path: string;
  columns: { key: string; name: string }[];
}

export interface Download {
  format: 'csv' | 'xlsx';
  path: string;
}

export interface QueryLimits {
  maxRows: number;
  maxBytes: number;
  maxDownloadRows: number;
}

export interface Rows {
  columns: string[];
  types: string[];
  rows: Cell[][];
  /** Of the whole result, which is more than `rows` holds if a limit cut it. */
  rowCount: number;
}

/** To a query process: first `inspect`, then `run` with the tables that it named. */
export type Order =
  | { kind: 'inspect'; sql: string }
  | { kind: 'run'; sql: string; views: View[]; limits: QueryLimits; download?: Download };

/** `tables` may hold names that the query defines itself, which are in `own` too. */
export interface Inspection {
  tables: string[];
  own: string[];
}

export type Report<Result> = { result: Result; rssMb: number } | { fault: string };

import type { Summary } from '../passages/document.js';
import type { Segment } from '../search/postings.js';
import type { TableOrder } from '../tables/reading/store-grids.js';
import type { Table } from '../tables/table.js';

/** A process does not give back the memory that such a file took, so it is not kept warm. */
export const LARGE_FILE_BYTES = 16 * 2 ** 20;

export interface ParseOrder {
  name: string;
  /** Where the file lies, if its bytes are not sent. */
  path?: string;
  maxUnpackedBytes: number;
  /** Without it, a table file is read as text alone. With it, one over `textBytes` is not indexed. */
  tables?: TableOrder & { textBytes: number };
}

export interface Parsed extends Summary {
  tables: Table[];
  /** For the file's profile, beside its tables. */
  about?: string;
}

/**
 * To a parser process: a file's bytes, then `parse`, then `next` after each segment.
 * `prepare` loads the database ahead of a table file.
 */
export type Order =
  | { kind: 'bytes'; chunk: Uint8Array }
  | ({ kind: 'parse' } & ParseOrder)
  | { kind: 'next' }
  | { kind: 'prepare' };

/** From a parser process. `progress` runs from 0 to 1. */
export type Report =
  | { kind: 'progress'; progress: number }
  | { kind: 'segment'; segment: Segment; progress: number }
  | { kind: 'done'; summary: Parsed }
  | { kind: 'unreadable'; reason: string }
  | { kind: 'crashed'; reason: string };

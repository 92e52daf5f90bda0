import type { ReadLimits } from '../formats/format.js';
import type { Summary } from '../passages/document.js';
import type { Segment } from '../search/postings.js';

/** To a parser process: a file's bytes, then `parse`, then `next` after each segment. */
export type Order =
  | { kind: 'bytes'; chunk: Uint8Array }
  | { kind: 'parse'; name: string; limits: ReadLimits }
  | { kind: 'next' };

/** From a parser process. `progress` runs from 0 to 1. */
export type Report =
  | { kind: 'progress'; progress: number }
  | { kind: 'segment'; segment: Segment; progress: number }
  | { kind: 'done'; summary: Summary }
  | { kind: 'unreadable'; reason: string }
  | { kind: 'crashed'; reason: string };

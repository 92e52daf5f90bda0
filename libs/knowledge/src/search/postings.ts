import { crc32 } from 'node:zlib';
import { analyse } from '@waggle/contracts';
import type { Passage } from '../passages/passages.js';

/*
 * The stored form of the search index. A file is indexed in segments of many passages, and a
 * segment's terms are hashed into buckets, each one row: few for a small segment, and at most 4096.
 * So a query reads one row per term and segment, and neither a small file nor one full of unique
 * words makes many rows.
 *
 * A bucket is a run of entries, little-endian:
 *   entry   = term bytes (u16), postings (u16), the term in UTF-8, the postings
 *   posting = the passage's place (u32), the term's count in it (u16), its length in terms (u16)
 *
 * In a file's own index, the place is the passage's start. In a pack of small files, the top 13
 * bits are the file's slot in the pack, and the other 19 the start.
 */
const MOST_BUCKETS = 4096;
const BUCKET_COUNTS = [1, 16, 256, MOST_BUCKETS];
const BUCKET_BYTES = 4096;
const HEADER_BYTES = 4;
const MAX_U16 = 0xffff;
export const POSTING_BYTES = 8;
export const START_BITS = 19;

/** For each term: place, count and length, three numbers for every passage that has it. */
export type Lists = Map<string, number[]>;

/** Bucket `buckets[i]` is `entries[ends[i - 1]..ends[i]]`. Only those in use are listed. */
export interface Buckets {
  buckets: Int16Array;
  ends: Uint32Array;
  entries: Buffer;
}

export interface Segment extends Buckets {
  passages: Passage[];
  termCount: number;
}

/** Each count of buckets has numbers of its own, so a query need not know which a segment has. */
function bucketOf(term: string, count: number): number {
  const bucket = crc32(term) % count;
  return count === MOST_BUCKETS ? bucket : -count - bucket;
}

/** Wherever these terms can lie. */
export function bucketsOf(terms: string[]): number[] {
  return [...new Set(terms.flatMap((term) => BUCKET_COUNTS.map((count) => bucketOf(term, count))))];
}

/** A passage is also found by its heading, which only the first of a section holds. */
export function indexedText({ text, heading }: Pick<Passage, 'text' | 'heading'>): string {
  return heading && !text.includes(heading) ? `${heading}\n${text}` : text;
}

function invert(passages: Passage[]): { lists: Lists; termCount: number } {
  const lists: Lists = new Map();
  let termCount = 0;
  for (const passage of passages) {
    const { terms, characters } = analyse(indexedText(passage));
    const length = Math.min(terms.length, MAX_U16);
    termCount += length;
    for (const term of terms.concat(characters)) {
      const list = lists.get(term);
      if (!list) lists.set(term, [passage.start, 1, length]);
      else if (list[list.length - 3] !== passage.start) list.push(passage.start, 1, length);
      else list[list.length - 2] = Math.min((list[list.length - 2] ?? 0) + 1, MAX_U16);
    }
  }
  return { lists, termCount };
}

function writeEntry(entries: Buffer, at: number, term: string, list: number[]): number {
  const termBytes = entries.write(term, at + HEADER_BYTES);
  entries.writeUInt16LE(termBytes, at);
  let end = entries.writeUInt16LE(list.length / 3, at + 2) + termBytes;
  list.forEach((value, index) => {
    end = index % 3 === 0 ? entries.writeUInt32LE(value, end) : entries.writeUInt16LE(value, end);
  });
  return end;
}

/** For the lists of fewer than 65,536 passages. */
export function toBuckets(lists: Lists): Buckets {
  let size = 0;
  for (const [term, list] of lists) {
    size += HEADER_BYTES + Buffer.byteLength(term) + (list.length / 3) * POSTING_BYTES;
  }
  const count = BUCKET_COUNTS.find((each) => size <= each * BUCKET_BYTES) ?? MOST_BUCKETS;
  const byBucket = new Map<number, [string, number[]][]>();
  for (const entry of lists) {
    const bucket = bucketOf(entry[0], count);
    if (!byBucket.get(bucket)?.push(entry)) byBucket.set(bucket, [entry]);
  }

  const buckets = Int16Array.from(byBucket.keys()).sort();
  const entries = Buffer.alloc(size);
  let at = 0;
  const ends = Uint32Array.from(buckets, (bucket) => {
    for (const [term, list] of byBucket.get(bucket) ?? []) at = writeEntry(entries, at, term, list);
    return at;
  });
  return { buckets, ends, entries };
}

/** Takes fewer than 65,536 passages. */
export function indexSegment(passages: Passage[]): Segment {
  const { lists, termCount } = invert(passages);
  return { passages, termCount, ...toBuckets(lists) };
}

export function bucketIn({ buckets, ends, entries }: Buckets, bucket: number): Buffer[] {
  const index = buckets.indexOf(bucket);
  return index < 0 ? [] : [entries.subarray(ends[index - 1] ?? 0, ends[index])];
}

/** Calls `visit` with each term of a bucket, or of several put end to end, and its postings' range. */
export function readEntries(
  entries: Buffer,
  visit: (term: string, from: number, to: number) => void,
): void {
  for (let at = 0; at < entries.length;) {
    const from = at + HEADER_BYTES + entries.readUInt16LE(at);
    const to = from + entries.readUInt16LE(at + 2) * POSTING_BYTES;
    visit(entries.toString('utf8', at + HEADER_BYTES, from), from, to);
    at = to;
  }
}

export const placeAt = (entries: Buffer, at: number) => entries.readUInt32LE(at);
export const countAt = (entries: Buffer, at: number) => entries.readUInt16LE(at + 4);
export const lengthAt = (entries: Buffer, at: number) => entries.readUInt16LE(at + 6);

export const slotOf = (place: number) => place >>> START_BITS;
export const startOf = (place: number) => place & ((1 << START_BITS) - 1);
export const placeIn = (slot: number, start: number) => ((slot << START_BITS) | start) >>> 0;

/** Selects the rows `(bucket, entries)` from the four parameters that `bucketValues` gives. */
export function bucketRows(first: number): string {
  return `SELECT bucket, substring($${first}::bytea FROM start + 1 FOR stop - start) AS entries
    FROM unnest($${first + 1}::smallint[], $${first + 2}::int[], $${first + 3}::int[])
      AS part (bucket, start, stop)`;
}

export function bucketValues({ buckets, ends, entries }: Buckets): unknown[] {
  return [entries, [...buckets], [0, ...ends].slice(0, -1), [...ends]];
}

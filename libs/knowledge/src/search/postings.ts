import { crc32 } from 'node:zlib';
import { terms } from '@waggle/contracts';
import type { Passage } from '../passages/passages.js';

/*
 * The stored form of the search index. A file is indexed in segments of many passages, and a
 * segment's terms are hashed into a fixed number of buckets, each one row. So a query reads one
 * row per term and segment, and a file full of unique words still makes few rows.
 *
 * A bucket is a run of entries, little-endian:
 *   entry   = term bytes (u16), postings (u16), the term in UTF-8, the postings
 *   posting = the passage's start (u32), the term's count in it (u16), its length in terms (u16)
 */
const BUCKETS = 4096;
const HEADER_BYTES = 4;
export const POSTING_BYTES = 8;

export interface Segment {
  passages: Passage[];
  termCount: number;
  /** The buckets in use, in order. Bucket `buckets[i]` is `entries[ends[i - 1]..ends[i]]`. */
  buckets: Uint16Array;
  ends: Uint32Array;
  entries: Buffer;
}

export function bucketOf(term: string): number {
  return crc32(term) % BUCKETS;
}

/** A passage is also found by its heading, which only the first of a section holds. */
function termsOf({ text, heading }: Passage): string[] {
  return terms(heading && !text.includes(heading) ? `${heading}\n${text}` : text);
}

/** For each term: start, count and length, three numbers for every passage that has it. */
function invert(passages: Passage[]): { lists: Map<string, number[]>; termCount: number } {
  const lists = new Map<string, number[]>();
  let termCount = 0;
  for (const passage of passages) {
    const found = termsOf(passage);
    termCount += found.length;
    for (const term of found) {
      const list = lists.get(term);
      if (!list) lists.set(term, [passage.start, 1, found.length]);
      else if (list[list.length - 3] !== passage.start) list.push(passage.start, 1, found.length);
      else list[list.length - 2] = (list[list.length - 2] ?? 0) + 1;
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

/** Takes fewer than 65,536 passages. */
export function indexSegment(passages: Passage[]): Segment {
  const { lists, termCount } = invert(passages);
  const byBucket = new Map<number, [string, number[]][]>();
  let size = 0;
  for (const entry of lists) {
    const [term, list] = entry;
    const bucket = bucketOf(term);
    if (!byBucket.get(bucket)?.push(entry)) byBucket.set(bucket, [entry]);
    size += HEADER_BYTES + Buffer.byteLength(term) + (list.length / 3) * POSTING_BYTES;
  }

  const buckets = Uint16Array.from(byBucket.keys()).sort();
  const entries = Buffer.alloc(size);
  let at = 0;
  const ends = Uint32Array.from(buckets, (bucket) => {
    for (const [term, list] of byBucket.get(bucket) ?? []) at = writeEntry(entries, at, term, list);
    return at;
  });
  return { passages, termCount, buckets, ends, entries };
}

export function bucketIn({ buckets, ends, entries }: Segment, bucket: number): Buffer[] {
  const index = buckets.indexOf(bucket);
  return index < 0 ? [] : [entries.subarray(ends[index - 1] ?? 0, ends[index])];
}

/** The terms and packed postings of a bucket, or of several put end to end. */
export function* readEntries(entries: Buffer): Generator<[term: string, postings: Buffer]> {
  for (let at = 0; at < entries.length;) {
    const from = at + HEADER_BYTES + entries.readUInt16LE(at);
    const to = from + entries.readUInt16LE(at + 2) * POSTING_BYTES;
    yield [entries.toString('utf8', at + HEADER_BYTES, from), entries.subarray(from, to)];
    at = to;
  }
}

export function readPosting(postings: Buffer, at: number) {
  return {
    start: postings.readUInt32LE(at),
    count: postings.readUInt16LE(at + 4),
    length: postings.readUInt16LE(at + 6),
  };
}

import { POSTING_BYTES, readEntries, readPosting } from './postings.js';

const K1 = 1.2;
const B = 0.75;

/** One file's part in a search. */
export interface Searched {
  passageCount: number;
  termCount: number;
  /** The buckets that the query's terms fall into. */
  buckets: Buffer[];
}

export interface Hit<File> {
  file: File;
  /** Of the passage. */
  start: number;
  score: number;
}

/** The best passages by BM25, with the statistics of all the files together. */
export function rank<File extends Searched>(
  queryTerms: string[],
  files: File[],
  limit: number,
): Hit<File>[] {
  const wanted = new Set(queryTerms);
  const frequencies = new Map<string, number>();
  const matches = files.map((file) => {
    const entries = file.buckets
      .flatMap((bucket) => [...readEntries(bucket)])
      .filter(([term]) => wanted.has(term));
    for (const [term, postings] of entries) {
      frequencies.set(term, (frequencies.get(term) ?? 0) + postings.length / POSTING_BYTES);
    }
    return { file, entries };
  });
  const total = files.reduce((sum, file) => sum + file.passageCount, 0);
  const meanLength = files.reduce((sum, file) => sum + file.termCount, 0) / total;

  const best: Hit<File>[] = [];
  for (const { file, entries } of matches) {
    const scores = new Map<number, number>();
    for (const [term, postings] of entries) {
      const frequency = frequencies.get(term) ?? 0;
      const rarity = Math.log(1 + (total - frequency + 0.5) / (frequency + 0.5));
      for (let at = 0; at < postings.length; at += POSTING_BYTES) {
        const { start, count, length } = readPosting(postings, at);
        const weight = (count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / meanLength));
        scores.set(start, (scores.get(start) ?? 0) + rarity * weight);
      }
    }
    scores.forEach((score, start) => {
      if (score <= (best[limit - 1]?.score ?? 0)) return;
      best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, { file, start, score });
      best.length = Math.min(best.length, limit);
    });
  }
  return best;
}

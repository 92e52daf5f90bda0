import { queryTerms } from '@waggle/contracts';
import { indexSegment } from './postings.js';
import { rank } from './rank.js';
import { CANDIDATES, refine } from './refine.js';

const SEGMENT_TEXTS = 10_000;

/**
 * The items whose texts match a query, best first, ranked as passages are. It reads every text at
 * each call, so it suits hundreds or a few thousands of them.
 */
export function rankTexts<Item>(
  query: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  limit = items.length,
): Item[] {
  const texts = items.map((item, start) => ({ item, start, text: textOf(item) }));
  const holders = Array.from({ length: Math.ceil(texts.length / SEGMENT_TEXTS) }, (_, at) => {
    const segment = indexSegment(texts.slice(at * SEGMENT_TEXTS, (at + 1) * SEGMENT_TEXTS));
    return { ...segment, passageCount: segment.passages.length, buckets: [segment.entries] };
  });
  const { hits, statistics } = rank(queryTerms(query), holders, Math.max(limit, CANDIDATES));
  const candidates = hits.flatMap(({ place, score }) => {
    const found = texts[place];
    return found ? { ...found, score } : [];
  });
  return refine(query, candidates, statistics)
    .slice(0, limit)
    .map(({ item }) => item);
}

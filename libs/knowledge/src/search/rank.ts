import { rarity, saturated, type Statistics } from './bm25.js';
import { countAt, lengthAt, placeAt, POSTING_BYTES, readEntries, slotOf } from './postings.js';
import { Scores } from './scores.js';

/** The part in a search of one file, or of one pack of files. */
export interface Searched {
  passageCount: number;
  termCount: number;
  /** The buckets that the query's terms fall into. */
  buckets: Buffer[];
  /** For a pack: the slots that count. The others are as if they did not exist. */
  slots?: readonly unknown[];
}

export interface Hit<Holder> {
  holder: Holder;
  place: number;
  score: number;
}

/** One term's postings in one bucket. */
interface Match {
  term: string;
  entries: Buffer;
  from: number;
  to: number;
}

function matchesIn({ buckets }: Searched, wanted: ReadonlyMap<string, unknown>): Match[] {
  const matches: Match[] = [];
  for (const entries of buckets) {
    readEntries(entries, (term, from, to) => {
      if (wanted.has(term)) matches.push({ term, entries, from, to });
    });
  }
  return matches;
}

function holdersOf({ entries, from, to }: Match, { slots }: Searched): number {
  if (!slots) return (to - from) / POSTING_BYTES;
  let count = 0;
  for (let at = from; at < to; at += POSTING_BYTES) {
    if (slots[slotOf(placeAt(entries, at))] !== undefined) count++;
  }
  return count;
}

function scoresIn(matches: Match[], { slots }: Searched, { rarities, meanLength }: Statistics) {
  const bytes = matches.reduce((sum, { from, to }) => sum + to - from, 0);
  const scores = new Scores(bytes / POSTING_BYTES);
  for (const { term, entries, from, to } of matches) {
    const weight = rarities.get(term) ?? 0;
    for (let at = from; at < to; at += POSTING_BYTES) {
      const place = placeAt(entries, at);
      if (slots && slots[slotOf(place)] === undefined) continue;
      const worth = saturated(countAt(entries, at), lengthAt(entries, at) / meanLength);
      scores.add(place, weight * worth);
    }
  }
  return scores;
}

/** The best passages by BM25, with the statistics of all the holders together. */
export function rank<Holder extends Searched>(
  queryTerms: string[],
  holders: Holder[],
  limit: number,
): { hits: Hit<Holder>[]; statistics: Statistics } {
  const frequencies = new Map(queryTerms.map((term) => [term, 0]));
  const matched = holders.map((holder) => ({ holder, matches: matchesIn(holder, frequencies) }));
  for (const { holder, matches } of matched) {
    for (const match of matches) {
      frequencies.set(match.term, (frequencies.get(match.term) ?? 0) + holdersOf(match, holder));
    }
  }
  const total = holders.reduce((sum, { passageCount }) => sum + passageCount, 0);
  const statistics = {
    meanLength: holders.reduce((sum, { termCount }) => sum + termCount, 0) / total,
    rarities: new Map([...frequencies].map(([term, count]) => [term, rarity(count, total)])),
  };

  const hits: Hit<Holder>[] = [];
  let least = 0;
  for (const { holder, matches } of matched) {
    scoresIn(matches, holder, statistics).forEach((score, place) => {
      if (score <= least) return;
      hits.splice(hits.findLastIndex((hit) => hit.score >= score) + 1, 0, { holder, place, score });
      hits.length = Math.min(hits.length, limit);
      least = hits[limit - 1]?.score ?? 0;
    });
  }
  return { hits, statistics };
}

import { analyse } from '@waggle/contracts';
import { rarity, saturated, type Statistics } from './bm25.js';

/** How many of BM25's best are looked at again. */
export const CANDIDATES = 50;
const PAIR_WEIGHT = 0.3;
const FEEDBACK_PASSAGES = 10;
const FEEDBACK_TERMS = 40;
/** Makes a clear winner the only passage that gives feedback, so that it stays the winner. */
const FEEDBACK_FOCUS = 4;

export interface Scored<Item> {
  item: Item;
  score: number;
}

type Counts = Map<string, number>;

interface Reading {
  terms: string[];
  counts: Counts;
  characters: Counts;
  /** Against the mean. */
  length: number;
}

function tally(counts: Counts, key: string, amount = 1): Counts {
  return counts.set(key, (counts.get(key) ?? 0) + amount);
}

function counted(items: string[]): Counts {
  return items.reduce<Counts>((counts, item) => tally(counts, item), new Map());
}

function worth(weights: Iterable<[string, number]>, counts: Counts, length: number): number {
  let sum = 0;
  for (const [key, weight] of weights) sum += weight * saturated(counts.get(key) ?? 0, length);
  return sum;
}

/** Neighbours, as far as both are in the query. */
function pairsIn(terms: string[], { rarities }: Statistics): string[] {
  return terms.flatMap((term, at) => {
    const next = terms[at + 1] ?? '';
    return rarities.has(term) && rarities.has(next) ? `${term} ${next}` : [];
  });
}

/** The terms that set the best readings apart from the other candidates, with their weights. */
function feedbackFrom(ranked: Scored<Reading>[]): [string, number][] {
  const best = ranked[0]?.score ?? 1;
  const weights: Counts = new Map();
  for (const { item, score } of ranked.slice(0, FEEDBACK_PASSAGES)) {
    const share = (score / best) ** FEEDBACK_FOCUS / item.terms.length;
    item.counts.forEach((count, term) => tally(weights, term, share * count));
  }
  const holders: Counts = new Map();
  for (const { item } of ranked) {
    for (const term of item.counts.keys()) if (weights.has(term)) tally(holders, term);
  }
  return [...weights]
    .map(([term, weight]): [string, number] => [
      term,
      weight * rarity(holders.get(term) ?? 0, ranked.length),
    ])
    .sort((a, b) => b[1] - a[1])
    .slice(0, FEEDBACK_TERMS);
}

const bestFirst = (a: { score: number }, b: { score: number }) => b.score - a.score;

/**
 * Orders BM25's candidates anew, from their texts alone. It adds the query's word pairs and Chinese
 * characters, and then likeness to the best of them. Scores lie between 0 and 2.
 */
export function refine<Item>(
  query: string,
  candidates: (Scored<Item> & { text: string })[],
  statistics: Statistics,
): Scored<Item>[] {
  const readings = candidates.map(({ item, score, text }) => {
    const { terms, characters } = analyse(text);
    const length = terms.length / statistics.meanLength;
    const reading = { terms, counts: counted(terms), characters: counted(characters), length };
    return { candidate: item, item: reading, score };
  });

  const asked = analyse(query);
  const pairs = new Map(
    pairsIn(asked.terms, statistics).map((pair) => {
      const rarities = pair.split(' ').map((term) => statistics.rarities.get(term) ?? 0);
      return [pair, PAIR_WEIGHT * Math.min(...rarities)];
    }),
  );
  const characters = new Map(
    [...new Set(asked.characters)].map((character) => {
      const holders = readings.filter(({ item }) => item.characters.has(character));
      return [character, rarity(holders.length, readings.length)];
    }),
  );
  for (const each of readings) {
    const { terms, length } = each.item;
    each.score += worth(pairs, counted(pairsIn(terms, statistics)), length);
    each.score += worth(characters, each.item.characters, length);
  }
  readings.sort(bestFirst);

  const feedback = feedbackFrom(readings);
  const likeness = readings.map(({ item }) => worth(feedback, item.counts, item.length));
  const [best = 1, likest] = [readings[0]?.score, Math.max(...likeness)];
  return readings
    .map(({ candidate, score }, at) => ({
      item: candidate,
      score: score / best + (likeness[at] ?? 0) / likest,
    }))
    .sort(bestFirst);
}

import { terms } from '@waggle/contracts';
import { bucketIn, bucketsOf, indexSegment, type Segment } from './postings.js';
import { rank } from './rank.js';

/** Ranks up to 65,535 things in memory by their short texts, as passages are ranked. */
export class TextIndex<Item> {
  private readonly segment: Segment;

  constructor(
    private readonly items: Item[],
    textOf: (item: Item) => string,
  ) {
    this.segment = indexSegment(items.map((item, start) => ({ start, text: textOf(item) })));
  }

  /** Best first. Those that share no term with the query are left out. */
  best(query: string, limit: number): Item[] {
    const { segment, items } = this;
    const wanted = terms(query);
    const buckets = bucketsOf(wanted).flatMap((at) => bucketIn(segment, at));
    const all = { passageCount: items.length, termCount: segment.termCount, buckets };
    return rank(wanted, [all], limit).hits.flatMap(({ place }) => items[place] ?? []);
  }
}

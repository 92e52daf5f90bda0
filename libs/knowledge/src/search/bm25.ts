const K1 = 1.2;
const B = 0.75;

/** Of all the passages that are searched, and of no others. */
export interface Statistics {
  meanLength: number;
  /** For each term of the query. */
  rarities: Map<string, number>;
}

export function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** What `count` uses of a term are worth, in a passage that is `length` times as long as the mean. */
export function saturated(count: number, length: number): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - B + B * length));
}

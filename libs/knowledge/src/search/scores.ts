/** Spreads neighbouring places over the whole table (Knuth's multiplicative hash). */
const GOLDEN = 0x9e3779b1;

/** Sums by place. A common word has a posting in most passages, and a `Map` is slow for so many. */
export class Scores {
  private readonly places: number[] = [];
  private readonly sums: number[] = [];
  /** Each cell holds an index of those lists plus one, or 0. At least half stay empty. */
  private readonly table: Int32Array;
  private readonly shift: number;

  constructor(mostPlaces: number) {
    this.shift = Math.clz32(2 * mostPlaces + 1);
    this.table = new Int32Array(2 ** (32 - this.shift));
  }

  add(place: number, score: number): void {
    const { table, places, sums } = this;
    let cell = Math.imul(place, GOLDEN) >>> this.shift;
    for (let held; (held = table[cell]); cell = (cell + 1) & (table.length - 1)) {
      if (places[held - 1] !== place) continue;
      sums[held - 1] = (sums[held - 1] ?? 0) + score;
      return;
    }
    table[cell] = places.push(place);
    sums.push(score);
  }

  /** In the order in which the places were first added. */
  forEach(visit: (score: number, place: number) => void): void {
    this.sums.forEach((score, at) => visit(score, this.places[at] ?? 0));
  }
}

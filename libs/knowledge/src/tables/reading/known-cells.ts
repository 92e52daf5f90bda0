import { numberPattern } from './shapes.js';
import { isoPattern, type Sighting, type Tally } from './tally.js';

const MAX_VALUES = 20_000;
const MAX_PATTERNS = 40;

/** Cells that a tally counts in the same sightings. */
interface Likeness {
  sightings: Sighting[];
  patterns: Set<string>;
  count: number;
}

/** Remembers what a column's tally made of a cell, so that a cell like it is only counted. */
export class KnownCells {
  private readonly likenesses = new Map<string, Likeness>();
  private readonly values = new Map<string, Likeness>();
  private usual?: Likeness;

  constructor(private readonly tally: Tally) {}

  get isText(): boolean {
    return this.tally.isText;
  }

  /** Patterns for the commonest kind of cell so far, which is what `addUsual` then counts. */
  chooseUsual(): string[] {
    const shaped = [...this.likenesses.values()].filter(({ patterns }) => patterns.size > 0);
    [this.usual] = shaped.sort((one, other) => other.count - one.count);
    return [...(this.usual?.patterns ?? [])].sort((one, other) => other.length - one.length);
  }

  addUsual(times: number): void {
    if (this.usual) this.repeat(this.usual, times);
  }

  add(cell: string, line: number): void {
    if (cell === '' || this.isText) return;
    const known = this.values.get(cell);
    if (known) return this.repeat(known, 1);
    // Values that seldom repeat fill the memory, and few of them are then worth a closer look.
    const isFull = this.values.size >= MAX_VALUES;
    if (isFull && line % 17 > 0) return this.tally.add(cell, line);
    const likeness = this.judge(cell, line);
    if (!isFull) this.values.set(cell, likeness);
  }

  private repeat(likeness: Likeness, times: number): void {
    likeness.count += times;
    this.tally.addAgain(likeness.sightings, times);
  }

  private judge(cell: string, line: number): Likeness {
    const all = this.tally.sightings;
    const before = all.map(({ count }) => count);
    this.tally.add(cell, line);
    const rose = all.map(({ count }, at) => count !== before[at]);
    const key = rose.join();
    const likeness = this.likenesses.get(key) ?? {
      sightings: all.filter((_, at) => rose[at]),
      patterns: new Set(),
      count: 0,
    };
    this.likenesses.set(key, likeness);
    likeness.count++;
    const pattern = isoPattern(cell) ?? numberPattern(cell);
    if (pattern && likeness.patterns.size < MAX_PATTERNS) likeness.patterns.add(pattern);
    return likeness;
  }
}

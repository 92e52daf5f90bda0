import { hash } from 'node:crypto';

/** Choices that depend only on the seed and the name, not on what else is drawn meanwhile. */
export class Random {
  private drawn = 0;

  constructor(
    private readonly seed: number,
    private readonly name: string,
  ) {}

  below(limit: number): number {
    const digest = hash('sha256', `${this.seed} ${this.name} ${this.drawn++}`);
    return Number.parseInt(digest.slice(0, 8), 16) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}

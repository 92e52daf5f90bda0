import { isDeepStrictEqual } from 'node:util';

/**
 * One value that is loaded again when it is old or flushed. It stays the same object while it is
 * unchanged, and the last one stands in while loading fails.
 */
export class Cached<Value> {
  private lookup?: Promise<Value>;
  private expires = 0;
  private last?: Value;

  constructor(
    private readonly load: () => Promise<Value>,
    private readonly ttlMs: number,
  ) {}

  get(): Promise<Value> {
    if (this.lookup && performance.now() < this.expires) return this.lookup;
    this.expires = performance.now() + this.ttlMs;
    const lookup: Promise<Value> = this.load().then(
      (loaded) => {
        const value = isDeepStrictEqual(loaded, this.last) ? (this.last as Value) : loaded;
        if (this.lookup === lookup) this.last = value;
        return value;
      },
      (error: unknown) => {
        if (this.lookup === lookup) this.flush();
        if (this.last === undefined) throw error;
        return this.last;
      },
    );
    return (this.lookup = lookup);
  }

  /** Also drops a look-up that is under way. */
  flush(): void {
    this.lookup = undefined;
  }
}

import type { CappedChild } from './capped-child.js';

/** Children that start on first use, and are kept for a while after their last job. */
export class WarmPool<Child extends CappedChild> {
  private readonly living = new Set<Child>();
  private readonly idle: { child: Child; timer: NodeJS.Timeout }[] = [];

  constructor(
    private readonly start: () => Child,
    private readonly idleMs: number,
  ) {}

  take(): Child {
    for (let warm = this.idle.pop(); warm; warm = this.idle.pop()) {
      clearTimeout(warm.timer);
      if (warm.child.ready) return warm.child;
      this.retire(warm.child);
    }
    const child = this.start();
    this.living.add(child);
    return child;
  }

  /** One that is not ready for another job is killed. */
  giveBack(child: Child): void {
    if (!child.ready) return this.retire(child);
    const timer = setTimeout(() => this.retire(child), this.idleMs);
    this.idle.push({ child, timer: timer.unref() });
  }

  stop(): void {
    for (const child of this.living) this.retire(child);
  }

  private retire(child: Child): void {
    child.stop();
    this.living.delete(child);
  }
}

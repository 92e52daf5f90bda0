/** Why an owner must stop working on its run. */
export type StopReason = 'cancelled' | 'timeout' | 'handover' | 'lost';

/** Thrown at an owner that has lost its run. There is nothing left for it to do. */
export class LeaseLost extends Error {}

/** An owner's own view of its hold on a run. PostgreSQL has the last word. */
export class Lease {
  private readonly controller = new AbortController();
  private readonly waiters = new Set<() => void>();
  readonly signal = this.controller.signal;
  stopped?: StopReason;

  /** `since` is when it was last asked for or renewed, on the clock of `performance.now()`. */
  constructor(
    readonly runId: string,
    readonly epoch: number,
    readonly lengthMs: number,
    private since: number,
  ) {}

  /** False after a freeze or an outage, when another worker may have the run. */
  get fresh(): boolean {
    return this.stopped !== 'lost' && performance.now() < this.since + this.lengthMs;
  }

  /** True once a round of renewals has passed it by. */
  get ageing(): boolean {
    return performance.now() > this.since + this.lengthMs / 2;
  }

  renewed(askedAt: number): void {
    this.since = Math.max(this.since, askedAt);
  }

  /** Gives nothing as soon as the run is stopped. The work itself goes on. */
  unlessStopped<Result>(work: Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const giveUp = () => resolve(undefined);
      this.waiters.add(giveUp);
      void work.then(resolve, reject).finally(() => this.waiters.delete(giveUp));
      if (this.stopped) giveUp();
    });
  }

  stop(reason: StopReason): void {
    if (!this.stopped || reason === 'lost' || (reason === 'cancelled' && this.stopped !== 'lost')) {
      this.stopped = reason;
    }
    this.controller.abort();
    this.waiters.forEach((giveUp) => giveUp());
  }
}

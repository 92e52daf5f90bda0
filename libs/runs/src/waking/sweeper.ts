import { Injectable } from '@nestjs/common';
import { Database, Log, Queues, repeat, Settings } from '@waggle/platform';
import { forgetEndedEffects } from '../effects/effects.js';
import { Announcer, jobIdOf, queueOf } from '../journal/announcer.js';
import { Transactions } from '../journal/transaction.js';
import { fromNow, HAS_ITS_TURN, RUN, type Run } from '../run.js';
import { Endings } from './endings.js';

const BATCH = 500;

/** Raising the epoch fences the old owner out, should it only be frozen. */
const EXPIRE_LEASES = `
  UPDATE runs SET status = 'QUEUED', epoch = epoch + 1, wake = wake + 1, crashes = crashes + 1,
    interrupted = true, due_at = now()
  WHERE id = ANY(ARRAY(
    SELECT id FROM runs WHERE due_at <= now() AND status = 'RUNNING' AND crashes + 1 < $1
    LIMIT ${BATCH} FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING ${RUN}`;

const KEEP_CRASHING = `
  SELECT ${RUN}, crash_reason AS reason FROM runs
  WHERE due_at <= now() AND status = 'RUNNING' AND crashes + 1 >= $1 LIMIT ${BATCH}`;

const TIMERS = `
  SELECT id FROM runs WHERE due_at <= now() AND status = 'WAITING'
  LIMIT ${BATCH} FOR NO KEY UPDATE SKIP LOCKED`;

/** Those that were checked go to the back, so that a long backlog hides no lost job. */
const LONG_QUEUED = `
  UPDATE runs SET due_at = now()
  WHERE id = ANY(ARRAY(
    SELECT id FROM runs WHERE due_at <= (SELECT ${fromNow('-$1::int')}) AND status = 'QUEUED'
      AND ${HAS_ITS_TURN}
    ORDER BY due_at LIMIT ${BATCH} FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING ${RUN}`;

/** Finds in PostgreSQL every run that could advance and has nothing to make it. */
@Injectable()
export class Sweeper {
  /** After an outage every lease looks expired, so owners get some time to renew them first. */
  private trustLeasesFrom = 0;
  private life?: AbortSignal;

  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly announcer: Announcer,
    private readonly endings: Endings,
    private readonly queues: Queues,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  start(life: AbortSignal): void {
    this.life = life;
    void repeat(this.settings.WAGGLE_SWEEP_MS, life, () => this.sweep(), this.report);
  }

  /** Makes a short timer ring on time, rather than at the next sweep. */
  expect(inMs: number): void {
    if (inMs > this.settings.WAGGLE_SWEEP_MS * 4) return;
    const ring = () => this.life?.aborted || this.ringTimers().catch(this.report);
    setTimeout(() => void ring(), inMs + 1).unref();
  }

  private readonly report = (error: unknown): void => {
    if (!this.life?.aborted) this.log.warn('Could not sweep', { error });
  };

  private async sweep(): Promise<void> {
    try {
      await this.ringTimers();
    } catch (error) {
      this.trustLeasesFrom = performance.now() + this.settings.WAGGLE_LEASE_MS / 2;
      throw error;
    }
    if (performance.now() >= this.trustLeasesFrom) await this.expireLeases();
    await forgetEndedEffects(this.database);
    await this.replaceLostJobs();
  }

  private ringTimers(): Promise<void> {
    return this.transactions.run(async (changes) => {
      const due = await changes.sql.query<{ id: string }>(TIMERS);
      await changes.wake(due.map(({ id }) => id));
    });
  }

  private async expireLeases(): Promise<void> {
    const limit = this.settings.WAGGLE_MAX_CRASHES;
    for (const run of await this.database.query<Run>(EXPIRE_LEASES, [limit])) {
      this.log.warn('Recovering a run whose worker went silent', { runId: run.id });
      await this.announcer.enqueue(run);
    }
    const hopeless = await this.database.query<Run & { reason: string | null }>(KEEP_CRASHING, [
      limit,
    ]);
    for (const run of hopeless) await this.giveUp(run, run.reason ?? 'its process died or froze');
  }

  private giveUp(run: Run, reason: string): Promise<void> {
    const times = this.settings.WAGGLE_MAX_CRASHES;
    const error = `The run's worker stopped ${times} times in a row without progress (${reason}). See the log of its service, then retry the run.`;
    return this.transactions.run(async (changes) => {
      const tree = await this.endings.lockTree(changes, run);
      const current = tree.find(({ id }) => id === run.id);
      const unchanged = current?.epoch === run.epoch && current.lastSeq === run.lastSeq;
      if (!unchanged || current.status !== 'RUNNING') return;
      const finished = { type: 'run.finished', status: 'FAILED', error } as const;
      await this.endings.endWithoutOwner(changes, tree, run, finished);
    });
  }

  private async replaceLostJobs(): Promise<void> {
    const queued = await this.database.query<Run>(LONG_QUEUED, [this.settings.WAGGLE_SWEEP_MS]);
    const held = await Promise.all(
      queued.map((run) => this.queues.holds(queueOf(run.kind), jobIdOf(run))),
    );
    const lost = queued.filter((_, index) => !held[index]).map(({ id }) => id);
    if (lost.length === 0) return;
    await this.transactions.run(async (changes) => {
      const runs = await changes.lock(lost);
      await changes.wake(runs.filter(({ status }) => status === 'QUEUED').map(({ id }) => id));
    });
  }
}

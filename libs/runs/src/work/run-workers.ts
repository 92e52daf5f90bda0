import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { RunJob, RunKind } from '@waggle/contracts';
import { Bus, Log, Queues, repeat, Settings, type QueueWorker } from '@waggle/platform';
import { Announcer, queueOf } from '../journal/announcer.js';
import { Journal } from '../journal/journal.js';
import { Transactions } from '../journal/transaction.js';
import { CANCELLED } from '../streams/subjects.js';
import { Endings } from '../waking/endings.js';
import { Sweeper } from '../waking/sweeper.js';
import { Claims } from './claims.js';
import { Lease, LeaseLost } from './lease.js';
import { OwnedRun, type OwnerServices } from './owned-run.js';

/** Works on a run until it has parked, ended or been handed over. */
export type Advance = (owned: OwnedRun) => Promise<void>;

/** Takes runs from their queues and keeps their leases while they are worked on. */
@Injectable()
export class RunWorkers implements OnModuleDestroy {
  private readonly services: OwnerServices;
  private readonly workers: QueueWorker[] = [];
  private readonly leases = new Set<Lease>();
  private readonly jobs = new Set<Promise<void>>();
  private readonly life = new AbortController();
  private closing = false;

  constructor(
    private readonly settings: Settings,
    private readonly queues: Queues,
    private readonly bus: Bus,
    private readonly log: Log,
    journal: Journal,
    claims: Claims,
    transactions: Transactions,
    announcer: Announcer,
    endings: Endings,
    sweeper: Sweeper,
  ) {
    this.services = { journal, claims, transactions, announcer, endings, sweeper };
  }

  start(kind: RunKind, advance: Advance): void {
    if (this.workers.length === 0) this.startChores();
    const handle = (job: RunJob) => {
      const done = this.work(job, advance).finally(() => this.jobs.delete(done));
      this.jobs.add(done);
      return done;
    };
    const concurrency = this.settings.WAGGLE_WORKER_CONCURRENCY;
    this.workers.push(this.queues.work(queueOf(kind), concurrency, handle));
  }

  /** Hands every run over, so that none has to wait for its lease to end. */
  async onModuleDestroy(): Promise<void> {
    this.closing = true;
    const patience = sleep(this.settings.WAGGLE_SERVER_TIMEOUT_MS, undefined, { ref: false });
    const stopped = Promise.allSettled(this.workers.map((worker) => worker.stop()));
    for (const lease of this.leases) lease.stop('handover');
    await Promise.race([stopped, patience]);
    await Promise.race([Promise.allSettled(this.jobs), patience]);
    this.life.abort();
  }

  private startChores(): void {
    this.services.sweeper.start(this.life.signal);
    void repeat(
      this.settings.WAGGLE_LEASE_MS / 4,
      this.life.signal,
      () => this.services.claims.renew([...this.leases]),
      (error) => this.log.warn('Could not renew leases', { error }),
    );
    this.bus.subscribe<string[]>(CANCELLED, (runIds) => {
      for (const lease of this.leases) if (runIds.includes(lease.runId)) lease.stop('cancelled');
    });
  }

  private async work(job: RunJob, advance: Advance): Promise<void> {
    const askedAt = performance.now();
    const claimed = await this.services.claims.take(job);
    if (!claimed) return;

    const lease = new Lease(job.runId, claimed.run.epoch, this.settings.WAGGLE_LEASE_MS, askedAt);
    if (this.closing) lease.stop('handover');
    this.leases.add(lease);
    try {
      await advance(new OwnedRun(claimed, lease, this.services));
    } catch (error) {
      lease.stop('lost');
      if (error instanceof LeaseLost) return;
      this.log.error('Could not advance a run', { runId: job.runId, error });
      this.leases.delete(lease);
      await this.services.claims.abandon(lease, error);
    } finally {
      this.leases.delete(lease);
    }
  }
}

import type { EventOf, Mail, RunEvent, RunKind, StoredEvent, WaitReason } from '@waggle/contracts';
import type { Amount, UsageEntry } from '@waggle/ledger';
import { AgentTree } from '../agents/agent-tree.js';
import type { Announcer } from '../journal/announcer.js';
import { append, type Entry, type Release, type Write, type Written } from '../journal/append.js';
import { toTurns, type Turn } from '../journal/history.js';
import { storedEvents, type Journal } from '../journal/journal.js';
import type { RunChanges, Transactions } from '../journal/transaction.js';
import type { Run } from '../run.js';
import type { Endings, Report } from '../waking/endings.js';
import type { Sweeper } from '../waking/sweeper.js';
import type { Claimed, Claims } from './claims.js';
import { LeaseLost, type Lease } from './lease.js';

export interface OwnerServices {
  journal: Journal;
  claims: Claims;
  transactions: Transactions;
  announcer: Announcer;
  endings: Endings;
  sweeper: Sweeper;
}

export interface Parking {
  /** Journalled if given. */
  waitingFor?: WaitReason;
  forMs?: number;
  /** The part of its budget share that the run keeps. */
  held?: Amount;
}

export interface Ending {
  finished: EventOf<'run.finished'>;
  /** What its parent gets. */
  report: Report;
  spent: Amount;
}

/** Writes the events added so far inside the transaction, and gives them with their numbers. */
export type Flush = () => Promise<StoredEvent[]>;

/**
 * A run in the hands of its owner. Events are added to a buffer and written together, in order.
 * Every write throws `LeaseLost` once another worker has the run.
 */
export class OwnedRun {
  readonly run: Run;
  readonly turns: Turn[];
  /** The number of the run's last stored event. */
  lastSeq: number;
  /**
   * Clear it once the lost owner's last attempt is accounted for. That attempt is named by the
   * run's last event, so until then nothing may be added, and mail stays in the inbox.
   */
  interrupted: boolean;
  contextTurn?: number;
  private buffer: Entry[] = [];
  private mail: Mail[];
  private mailRead = 0;
  private wakeSeen: number;
  private wake: number;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    { run, history, mail }: Claimed,
    readonly lease: Lease,
    private readonly services: OwnerServices,
  ) {
    this.run = run;
    this.turns = toTurns(history);
    this.mail = mail;
    this.lastSeq = run.lastSeq;
    this.interrupted = run.interrupted;
    this.wakeSeen = this.wake = run.wake;
    if (run.cancelRequested) lease.stop('cancelled');
  }

  get unwritten(): RunEvent[] {
    return this.buffer.map(({ event }) => event);
  }

  add(event: RunEvent, usage?: UsageEntry): void {
    this.buffer.push({ event, usage });
  }

  /** Hands over new mail. It leaves the inbox with the next write, so `consume` must add its events. */
  async readMail(consume: (mail: Mail) => void): Promise<void> {
    if (this.wake !== this.wakeSeen) {
      const inbox = await this.services.claims.readInbox(this.run.id, this.wakeSeen);
      if (!inbox) throw new LeaseLost();
      if (inbox.cancelRequested) this.lease.stop('cancelled');
      this.mail.push(...inbox.mail);
      this.wakeSeen = this.wake = inbox.wake;
    }
    if (this.interrupted) return;
    this.mail.splice(0).forEach(consume);
    this.mailRead = this.wakeSeen;
  }

  /** True if a write has shown that there is something new to read. */
  get woken(): boolean {
    return this.wake !== this.wakeSeen;
  }

  /** False as long as nobody is known to have written to the run. */
  get everWoken(): boolean {
    return this.wake > 0;
  }

  /** With nothing to write and a lease in doubt, it still makes sure that the run is its own. */
  commit(): Promise<void> {
    return this.inOrder(async () => {
      if (this.buffer.length > 0 || !this.lease.fresh) await this.write();
    });
  }

  /** Commits `work` together with the buffer, under the run's lock. */
  transact<Result>(work: (changes: RunChanges, flush: Flush) => Promise<Result>): Promise<Result> {
    return this.inTransaction(async (changes, flush) => {
      this.checkOwner(await changes.lock([this.run.id]));
      return work(changes, flush);
    });
  }

  /** The same for a change to the conversation's agents. Gives nothing once the run is cancelled. */
  changeAgents<Result>(work: (tree: AgentTree) => Promise<Result>): Promise<Result | undefined> {
    return this.inTransaction(async (changes) => {
      const tree = await AgentTree.lock(changes, this.run.conversationId);
      this.checkOwner(tree.open);
      return this.lease.stopped === 'cancelled' ? undefined : work(tree);
    });
  }

  /** Makes the run one of another kind. Hand it over next. */
  async becomes(kind: RunKind): Promise<void> {
    await this.transact(({ sql }) =>
      sql.query('UPDATE runs SET kind = $2 WHERE id = $1', [this.run.id, kind]),
    );
    this.run.kind = kind;
  }

  /** Lets go of the run until it is woken. False if it was woken already, and must look again. */
  async park({ waitingFor, forMs, held }: Parking): Promise<boolean> {
    const events: RunEvent[] = waitingFor ? [{ type: 'run.waiting', waitingFor }] : [];
    const { applied } = await this.inOrder(() =>
      this.write({ status: 'WAITING', dueInMs: forMs, held }, events),
    );
    if (applied && forMs !== undefined) this.services.sweeper.expect(forMs);
    return applied;
  }

  /** Passes the run to another worker. False as for `park`. */
  async handOver(held: Amount): Promise<boolean> {
    const { applied, wake } = await this.inOrder(() =>
      this.write({ status: 'QUEUED', dueInMs: 0, held }),
    );
    if (applied) await this.services.announcer.enqueue({ ...this.run, wake });
    return applied;
  }

  /** False as for `park`. */
  async finish({ finished, report, spent }: Ending): Promise<boolean> {
    const { endings, transactions } = this.services;
    const release = { status: finished.status, held: spent };

    // A root that completes has no parent to tell, and nothing left open: one statement ends it.
    if (finished.status === 'COMPLETED' && !this.run.parentId) {
      const { applied, turns } = await this.inOrder(() => this.write(release, [finished]));
      if (applied) await endings.startNextTurn(this.run, turns);
      return applied;
    }

    await this.commit();
    return transactions.run(async (changes) => {
      const tree = await endings.lockTree(changes, this.run);
      const { applied, turns } = await this.write(release, [finished], changes);
      if (applied) await endings.tidy(changes, tree, this.run, finished, report, turns);
      return applied;
    });
  }

  private checkOwner(locked: Run[]): void {
    const run = locked.find(({ id }) => id === this.run.id);
    if (run?.epoch !== this.lease.epoch || run.status !== 'RUNNING') throw new LeaseLost();
    if (run.cancelRequested) this.lease.stop('cancelled');
    this.wake = run.wake;
  }

  private inTransaction<Result>(work: (changes: RunChanges, flush: Flush) => Promise<Result>) {
    return this.inOrder(() =>
      this.services.transactions.run(async (changes) => {
        const flush: Flush = async () => (await this.write(undefined, [], changes)).events;
        const result = await work(changes, flush);
        if (this.buffer.length > 0) await flush();
        return result;
      }),
    );
  }

  private inOrder<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.lastWrite.then(write);
    this.lastWrite = result;
    return result;
  }

  /** `closing` events stand or fall with the release. */
  private async write(
    release?: Omit<Release, 'wake'>,
    closing: RunEvent[] = [],
    changes?: RunChanges,
  ): Promise<Written & { events: StoredEvent[] }> {
    const buffered = this.buffer.length;
    const askedAt = performance.now();
    const write: Write = {
      runId: this.run.id,
      epoch: this.lease.epoch,
      lastSeq: this.lastSeq,
      entries: [...this.buffer, ...closing.map((event) => ({ event }))],
      mailRead: this.mailRead,
      interrupted: this.interrupted,
      contextTurn: this.contextTurn,
      renewMs: this.lease.ageing ? this.lease.lengthMs : undefined,
      release: release && { ...release, wake: this.wakeSeen },
    };
    const written = changes
      ? (await append(changes.sql, [write]))[0]
      : await this.services.journal.append(write);
    if (!written) throw new LeaseLost();

    this.wake = written.wake;
    if (written.cancelRequested) this.lease.stop('cancelled');
    if (!written.applied) return { ...written, events: [] };

    if (write.renewMs) this.lease.renewed(askedAt);
    this.buffer = this.buffer.slice(buffered);
    this.lastSeq = written.lastSeq;
    const events = storedEvents(write, written);
    (changes ?? this.services.announcer).publish(this.run.conversationId, events);
    return { ...written, events };
  }
}

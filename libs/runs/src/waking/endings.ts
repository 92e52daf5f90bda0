import { Injectable } from '@nestjs/common';
import { hasEnded, type EventOf, type Task } from '@waggle/contracts';
import { Bus, Log } from '@waggle/platform';
import { AgentTree } from '../agents/agent-tree.js';
import { withdrawApprovals } from '../approvals/approvals.js';
import { append, type Write } from '../journal/append.js';
import { storedEvents } from '../journal/journal.js';
import type { RunChanges } from '../journal/transaction.js';
import { RUN, subtree, type Run } from '../run.js';
import { CANCELLED } from '../streams/subjects.js';
import { Waker } from './waker.js';

export type Report = Pick<Task, 'result' | 'sources'>;
type Finished = EventOf<'run.finished'>;

/** What has to happen together when a run ends. */
@Injectable()
export class Endings {
  constructor(
    private readonly waker: Waker,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  /** Locks what a run's ending can touch. A sub-agent has no tasks to stop, so not its whole tree. */
  lockTree(changes: RunChanges, { conversationId, turn, kind }: Run): Promise<Run[]> {
    return changes.lockOpen(conversationId, kind === 'swarm' ? undefined : turn);
  }

  /** Stops runs of a locked tree. Those that a worker has end a moment later, keeping their text. */
  async cancel(changes: RunChanges, runs: Run[]): Promise<void> {
    const open = runs.filter(({ status }) => !hasEnded(status));
    const running = open.filter(({ status }) => status === 'RUNNING').map(({ id }) => id);
    if (running.length > 0) {
      await changes.sql.query('UPDATE runs SET cancel_requested = true WHERE id = ANY($1)', [
        running,
      ]);
      await changes.wake(running);
    }
    for (const run of open.toReversed()) {
      if (run.status === 'RUNNING') continue;
      await this.endWithoutOwner(changes, [], run, { type: 'run.finished', status: 'CANCELLED' });
    }
    const ids = open.map(({ id }) => id);
    if (ids.length > 0) changes.afterCommit(() => this.bus.publish(CANCELLED, ids));
  }

  /** Becomes the owner of a locked run that no worker has, and ends it. */
  async endWithoutOwner(
    changes: RunChanges,
    tree: Run[],
    { id }: Run,
    finished: Finished,
  ): Promise<void> {
    const [run] = await changes.sql.query<Run>(
      `UPDATE runs SET status = 'RUNNING', epoch = epoch + 1 WHERE id = $1 RETURNING ${RUN}`,
      [id],
    );
    if (!run) return;
    const write: Write = {
      runId: id,
      epoch: run.epoch,
      lastSeq: run.lastSeq,
      entries: [{ event: finished }],
      mailRead: run.wake,
      interrupted: false,
      release: { status: finished.status, wake: run.wake, held: run.held },
    };
    const [written] = await append(changes.sql, [write]);
    if (!written) throw new Error(`Run ${id} changed while it was locked.`);
    changes.publish(run.conversationId, storedEvents(write, written));
    await this.tidy(changes, tree, run, finished, {}, written.turns);
  }

  /** Follows a run's last event: closes its approvals, stops its tasks, tells who is next. */
  async tidy(
    changes: RunChanges,
    tree: Run[],
    run: Run,
    { status, error }: Finished,
    report: Report,
    turns: number | null,
  ): Promise<void> {
    await withdrawApprovals(changes.sql, run.id);
    if (run.kind === 'swarm') {
      const { answer: text } = (report.result ?? {}) as { answer?: string };
      const agents = await AgentTree.lock(changes, run.conversationId);
      return agents.turnEnded(run, { status, error, text, cites: report.sources });
    }

    const tasks = subtree(tree, run.id).filter(({ id, kind }) => id !== run.id && kind !== 'swarm');
    await this.cancel(changes, tasks);
    if (run.parentId) {
      const mail = { type: 'child.finished', runId: run.id, status, error, ...report } as const;
      await changes.deliver(run.parentId, mail);
    } else {
      changes.afterCommit(() => this.startNextTurn(run, turns));
    }
  }

  /** If this fails, the sweep starts it. */
  async startNextTurn(ended: Run, turns: number | null): Promise<void> {
    if (turns === ended.turn) return;
    await this.waker
      .wakeConversations([ended.conversationId])
      .catch((error: unknown) => this.log.warn('Could not start the next turn', { error }));
  }
}

import { Injectable } from '@nestjs/common';
import {
  EVENT_VERSION,
  type Mail,
  type RunEvent,
  type RunKind,
  type StoredEvent,
} from '@waggle/contracts';
import { NOTHING, sliceOf, type Amount } from '@waggle/ledger';
import { Database, newId, storable, type Sql } from '@waggle/platform';
import { fromNow, OPEN, RUN, type Run } from '../run.js';
import { Announcer } from './announcer.js';
import { encodeEvent } from './event-rows.js';

export interface NewRun {
  workspaceId: string;
  personId: string;
  conversationId: string;
  /** Used if this run starts the conversation. */
  title?: string;
  kind: RunKind;
  parent?: Pick<Run, 'id' | 'rootId' | 'turn'>;
  cap: Amount;
  idempotencyKey?: string;
  queued: Extract<RunEvent, { type: 'run.queued' }>;
}

const OPEN_RUN = `
  WITH conversation AS (
    INSERT INTO conversations AS old (id, workspace_id, owner_id, title, last_seq, turns, profile_id,
      swarm)
    VALUES ($2, $3, $4, $5, 1, 1, $17, $18)
    ON CONFLICT (id) DO UPDATE SET
      last_seq = old.last_seq + 1,
      turns = old.turns + ($7::uuid IS NULL)::int,
      profile_id = CASE WHEN $7 IS NULL THEN excluded.profile_id ELSE old.profile_id END,
      updated_at = CASE WHEN $7 IS NULL THEN now() ELSE old.updated_at END
    RETURNING last_seq, turns
  ), event AS (
    INSERT INTO events (conversation_id, seq, run_id, version, type, data)
    SELECT $2, last_seq, $1, ${EVENT_VERSION}, 'run.queued', $16 FROM conversation
  )
  INSERT INTO runs (id, conversation_id, workspace_id, person_id, root_id, parent_id, turn, kind,
    agent, status, first_seq, last_seq, due_at, max_tokens, max_cost, held_tokens, held_cost,
    holding, idempotency_key)
  SELECT $1, $2, $3, $4, $6, $7, coalesce($8, turns), $9, $10, 'QUEUED', last_seq, last_seq, now(),
    $11, $12, $13, $14, $7 IS NULL, $15
  FROM conversation
  RETURNING ${RUN}`;

const WAKE = `
  UPDATE runs SET
    wake = wake + 1,
    status = CASE WHEN status = 'RUNNING' THEN status ELSE 'QUEUED' END,
    due_at = CASE WHEN status = 'RUNNING' THEN due_at ELSE ${fromNow('0')} END
  WHERE id = ANY($1) AND status IN ${OPEN}
  RETURNING ${RUN}`;

/**
 * Changes to runs that commit together. Events are published and jobs added only after the
 * commit. Lock every run first, in one call, and conversations after them.
 */
export class RunChanges {
  private readonly followUps: (() => unknown)[] = [];

  constructor(
    readonly sql: Sql,
    private readonly announcer: Announcer,
  ) {}

  lock(runIds: string[]): Promise<Run[]> {
    return this.sql.query<Run>(
      `SELECT ${RUN} FROM runs WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE`,
      [runIds],
    );
  }

  /**
   * Locks a conversation's open runs, and all runs of one turn if it is given, also those that were
   * being started meanwhile.
   */
  async lockOpen(conversationId: string, turn?: number): Promise<Run[]> {
    for (let known = -1; ;) {
      const runs = await this.sql.query<Run>(
        `SELECT ${RUN} FROM runs WHERE conversation_id = $1 AND (turn = $2 OR status IN ${OPEN})
         ORDER BY id FOR NO KEY UPDATE`,
        [conversationId, turn],
      );
      if (runs.length === known) return runs;
      known = runs.length;
    }
  }

  /** Stores a run with its first event, and its conversation if that is new. One statement. */
  async open({ parent, cap, queued, ...run }: NewRun): Promise<Run> {
    const id = newId();
    // A root is alone in its tree at first, so its first slice of the budget needs no asking.
    const held = parent ? NOTHING : sliceOf(cap);
    const [opened] = await this.sql.query<Run>(OPEN_RUN, [
      id,
      run.conversationId,
      run.workspaceId,
      run.personId,
      storable(run.title ?? ''),
      parent?.rootId ?? id,
      parent?.id,
      parent?.turn,
      run.kind,
      queued.agent,
      cap.tokens,
      cap.cost,
      held.tokens,
      held.cost,
      run.idempotencyKey,
      encodeEvent(queued).data,
      queued.warrant.profile?.id,
      queued.swarm?.mode ?? 'OFF',
    ]);
    if (!opened) throw new Error('The run was not stored.');
    this.afterCommit(() => this.announcer.enqueue(opened));
    this.publish(opened.conversationId, [{ seq: opened.firstSeq, runId: id, event: queued }]);
    return opened;
  }

  /** Makes these locked runs look again: parked ones are queued, and running ones cannot park. */
  async wake(runIds: string[]): Promise<Run[]> {
    if (runIds.length === 0) return [];
    const woken = await this.sql.query<Run>(WAKE, [runIds]);
    for (const run of woken) {
      if (run.status === 'QUEUED') this.afterCommit(() => this.announcer.enqueue(run));
    }
    return woken;
  }

  /** Puts mail in a locked run's inbox, unless the run has ended. */
  async deliver(runId: string, mail: Mail): Promise<void> {
    for (const { wake } of await this.wake([runId])) {
      await this.sql.query('INSERT INTO inbox (run_id, wake, data) VALUES ($1, $2, $3)', [
        runId,
        wake,
        JSON.stringify(mail),
      ]);
    }
  }

  publish(conversationId: string, events: StoredEvent[]): void {
    this.afterCommit(() => this.announcer.publish(conversationId, events));
  }

  afterCommit(followUp: () => unknown): void {
    this.followUps.push(followUp);
  }

  committed(): void {
    for (const followUp of this.followUps) followUp();
  }
}

@Injectable()
export class Transactions {
  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
  ) {}

  async run<Result>(work: (changes: RunChanges) => Promise<Result>): Promise<Result> {
    const { changes, result } = await this.database.transaction(async (sql) => {
      const changes = new RunChanges(sql, this.announcer);
      return { changes, result: await work(changes) };
    });
    changes.committed();
    return result;
  }

  /** For work that is a single statement, and so needs no BEGIN and COMMIT. */
  async single<Result>(work: (changes: RunChanges) => Promise<Result>): Promise<Result> {
    const changes = new RunChanges(this.database, this.announcer);
    const result = await work(changes);
    changes.committed();
    return result;
  }
}

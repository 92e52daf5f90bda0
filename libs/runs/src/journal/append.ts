import { EVENT_VERSION, type RunEvent, type RunStatus } from '@waggle/contracts';
import { recordUsageSql, type Amount, type UsageEntry } from '@waggle/ledger';
import type { Sql } from '@waggle/platform';
import { fromNow } from '../run.js';
import { encodeEvent } from './event-rows.js';

export interface Entry {
  event: RunEvent;
  usage?: UsageEntry;
}

/** How an owner lets go of its run. */
export interface Release {
  status: Exclude<RunStatus, 'RUNNING'>;
  /** The release is refused, with the whole write, unless the wake counter still has this value. */
  wake: number;
  dueInMs?: number;
  /** What is left of its share of the budget. */
  held?: Amount;
}

export interface Write {
  runId: string;
  epoch: number;
  /** The number of the run's last event. It makes sure that a write is applied only once. */
  lastSeq: number;
  entries: Entry[];
  /** The mail that the entries account for: all up to this value of the wake counter. */
  mailRead: number;
  interrupted: boolean;
  /** The oldest turn that later prompts draw on, when that changes. */
  contextTurn?: number;
  /** Extends the lease to this long from now. */
  renewMs?: number;
  release?: Release;
}

export interface Written {
  /** False if only the wake counter stood in the way. */
  applied: boolean;
  lastSeq: number;
  wake: number;
  cancelRequested: boolean;
  /** Of the conversation, as of this write. */
  turns: number | null;
}

const APPEND = `
  WITH asked AS (
    SELECT * FROM json_to_recordset($2) AS asked(id uuid, epoch int, last_seq int, count int,
      mail_read int, interrupted boolean, progress boolean, context_turn int, status text,
      wake int, due_in_ms float8, held_tokens bigint, held_cost bigint, entries json)
  ), locked AS MATERIALIZED (
    SELECT id, epoch, status, last_seq, wake, cancel_requested, conversation_id, workspace_id,
      person_id
    FROM runs WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE
  ), owned AS (
    SELECT locked.*, asked.wake IS NULL OR asked.wake = locked.wake AS applied
    FROM locked JOIN asked USING (id)
    WHERE locked.epoch = asked.epoch AND locked.status = 'RUNNING'
      AND locked.last_seq = asked.last_seq
  ), passed AS (
    SELECT asked.*, conversation_id, workspace_id, person_id,
      sum(count) OVER (PARTITION BY conversation_id ORDER BY id)::int AS upto
    FROM asked JOIN owned USING (id) WHERE applied
  ), before AS MATERIALIZED (
    SELECT id AS conversation_id, last_seq AS base, turns FROM conversations
    WHERE id = ANY(ARRAY(SELECT conversation_id FROM passed)) ORDER BY id FOR NO KEY UPDATE
  ), placed AS (
    SELECT passed.*, turns, base + upto AS end_seq FROM passed JOIN before USING (conversation_id)
  ), advanced AS (
    UPDATE conversations
    SET last_seq = ends.seq, context_turn = coalesce(ends.context_turn, conversations.context_turn)
    FROM (SELECT conversation_id, max(end_seq) AS seq, max(context_turn) AS context_turn
      FROM placed GROUP BY conversation_id) ends
    WHERE id = ends.conversation_id AND id = ANY(ARRAY(SELECT conversation_id FROM before))
  ), numbered AS (
    SELECT workspace_id, person_id, conversation_id, id AS run_id,
      (end_seq - count + place)::int AS seq, type, data, usage
    FROM placed, ROWS FROM (json_to_recordset(entries) AS (type text, data text, usage json))
      WITH ORDINALITY AS entry(type, data, usage, place)
  ), stored AS (
    INSERT INTO events (conversation_id, seq, run_id, version, type, data)
    SELECT conversation_id, seq, run_id, ${EVENT_VERSION}, type, data::json FROM numbered
  ), charged AS (${recordUsageSql('numbered')}
  ), consumed AS (
    DELETE FROM inbox USING placed
    WHERE run_id = ANY($1) AND run_id = placed.id AND inbox.wake <= placed.mail_read
  ), updated AS (
    UPDATE runs SET
      last_seq = CASE WHEN count > 0 THEN end_seq ELSE runs.last_seq END,
      interrupted = placed.interrupted,
      crashes = CASE WHEN progress THEN 0 ELSE crashes END,
      crash_reason = CASE WHEN NOT progress THEN crash_reason END,
      status = coalesce(placed.status, runs.status),
      wake = runs.wake + (placed.status IS NOT DISTINCT FROM 'QUEUED')::int,
      due_at = CASE WHEN placed.status IS NULL AND due_in_ms IS NULL THEN due_at
        ELSE ${fromNow('due_in_ms')} END,
      held_tokens = coalesce(placed.held_tokens, runs.held_tokens),
      held_cost = coalesce(placed.held_cost, runs.held_cost),
      holding = holding AND placed.held_tokens IS NULL
    FROM placed WHERE runs.id = placed.id AND runs.id = ANY($1)
    RETURNING runs.id, runs.last_seq, runs.wake, turns
  )
  SELECT id, applied, coalesce(updated.last_seq, owned.last_seq) AS "lastSeq",
    coalesce(updated.wake, owned.wake) AS wake, cancel_requested AS "cancelRequested", turns
  FROM owned LEFT JOIN updated USING (id)`;

function isProgress({ event }: Entry): boolean {
  if (event.type === 'question.answered') return !event.error;
  return event.type === 'model.replied' || event.type === 'tool.finished';
}

function toRow({ runId, epoch, lastSeq, entries, release, ...write }: Write) {
  return {
    id: runId,
    epoch,
    last_seq: lastSeq,
    count: entries.length,
    mail_read: write.mailRead,
    interrupted: write.interrupted,
    progress: entries.some(isProgress),
    context_turn: write.contextTurn,
    status: release?.status,
    wake: release?.wake,
    due_in_ms: release ? release.dueInMs : write.renewMs,
    held_tokens: release?.held?.tokens,
    held_cost: release?.held?.cost,
    entries: entries.map(({ event, usage }) => ({ ...encodeEvent(event), usage })),
  };
}

/**
 * The one statement that adds to open runs' journals. It takes at most one write per run, and
 * gives nothing for a write whose author no longer owns the run.
 */
export async function append(sql: Sql, writes: Write[]): Promise<(Written | undefined)[]> {
  const rows = await sql.query<Written & { id: string }>(APPEND, [
    writes.map(({ runId }) => runId),
    JSON.stringify(writes.map(toRow)),
  ]);
  const byRun = new Map(rows.map((row) => [row.id, row]));
  return writes.map(({ runId }) => byRun.get(runId));
}

import type { StoredEvent } from '@waggle/contracts';
import { decodeEvent, EVENT, eventsOf, type EventRow } from './event-rows.js';

/** One run of an agent, with its events in order. */
export interface Turn {
  turn: number;
  events: StoredEvent[];
}

export type HistoryRow = EventRow & { turn: number };

/**
 * Selects, as a JSON array, the events of the run under this alias and of its agent's earlier
 * turns. A task starts afresh, so it has none of those.
 */
export function historySql(run: string, fromTurn: string): string {
  const ofSubAgent = `${run}.kind = 'swarm'`;
  return `(
    SELECT json_agg(history ORDER BY first_seq, seq) FROM (
      SELECT own.turn, own.first_seq, ${EVENT} FROM runs own JOIN events ON ${eventsOf('own')}
      WHERE own.conversation_id = ${run}.conversation_id
        AND own.turn >= CASE WHEN ${ofSubAgent} THEN 1 ELSE least(${fromTurn}, ${run}.turn) END
        AND own.first_seq <= ${run}.first_seq
        AND (own.id = ${run}.id OR (own.parent_id IS NULL AND ${run}.parent_id IS NULL)
          OR (${ofSubAgent} AND own.kind = 'swarm' AND own.agent = ${run}.agent))
    ) history)`;
}

/** A sub-agent counts its own turns, since it can have many in one of the conversation's. */
export function toTurns(rows: HistoryRow[]): Turn[] {
  const turns: Turn[] = [];
  for (const row of rows) {
    const stored = decodeEvent(row);
    const { event } = stored;
    if (event.type === 'run.queued') turns.push({ turn: event.ordinal ?? row.turn, events: [] });
    turns.at(-1)?.events.push(stored);
  }
  return turns;
}

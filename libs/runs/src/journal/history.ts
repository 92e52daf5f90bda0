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
  return `(
    SELECT json_agg(history ORDER BY turn, seq) FROM (
      SELECT own.turn, ${EVENT} FROM runs own JOIN events ON ${eventsOf('own')}
      WHERE own.conversation_id = ${run}.conversation_id
        AND own.turn BETWEEN least(${fromTurn}, ${run}.turn) AND ${run}.turn
        AND (own.id = ${run}.id OR (own.parent_id IS NULL AND ${run}.parent_id IS NULL))
    ) history)`;
}

export function toTurns(rows: HistoryRow[]): Turn[] {
  const turns: Turn[] = [];
  for (const row of rows) {
    if (turns.at(-1)?.turn !== row.turn) turns.push({ turn: row.turn, events: [] });
    turns.at(-1)?.events.push(decodeEvent(row));
  }
  return turns;
}

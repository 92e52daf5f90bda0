import { EVENT_VERSION, type RunEvent, type StoredEvent } from '@waggle/contracts';

export interface EventRow {
  seq: number;
  runId: string;
  version: number;
  type: RunEvent['type'];
  data: object;
}

/** Selects an `EventRow` from the table `events`. */
export const EVENT = `events.seq, events.run_id AS "runId", events.version, events.type, events.data`;

/** Joins the table `events` to the events of the runs under this alias. */
export function eventsOf(runs: string): string {
  return `events.conversation_id = ${runs}.conversation_id AND events.run_id = ${runs}.id
    AND events.seq BETWEEN ${runs}.first_seq AND ${runs}.last_seq`;
}

export function encodeEvent({ type, ...data }: RunEvent): { type: string; data: string } {
  return { type, data: JSON.stringify(data) };
}

export function decodeEvent({ seq, runId, version, type, data }: EventRow): StoredEvent {
  if (version > EVENT_VERSION) {
    throw new Error(`Event ${seq} of run ${runId} was written by a newer version of Waggle.`);
  }
  return { seq, runId, event: { type, ...data } as RunEvent };
}

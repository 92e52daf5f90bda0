import type { EndStatus, EventOf, SourceRef } from '@waggle/contracts';

/** What every turn of an agent starts with. */
export type Setup = Pick<EventOf<'run.queued'>, 'warrant' | 'model' | 'effort' | 'swarm'>;

/** How an agent's latest turn ended. `text` is its answer, or as much as there was of one. */
export interface TurnEnding {
  status: EndStatus;
  text?: string;
  error?: string;
  cites?: SourceRef[];
}

/** A sub-agent: a lasting identity in a conversation, each of whose turns is a run. */
export interface Agent {
  path: string;
  /** It has a slot in its mesh. An agent of a star needs none. */
  resident: boolean;
  /** The turns in its history, inherited ones included. */
  turns: number;
  /** Null until its first turn has ended. */
  lastStatus: EndStatus | null;
  activeAt: number;
  pendingMail: number;
  setup: Setup;
}

/** Selects an `Agent` from the table `agents`. */
export const AGENT = `
  path, resident, turns, last_status AS "lastStatus", setup,
  extract(epoch FROM active_at)::float8 AS "activeAt",
  (SELECT count(*)::int FROM agent_mail
    WHERE agent_mail.conversation_id = agents.conversation_id AND recipient = path) AS "pendingMail"`;

export function inMesh({ setup }: Agent): boolean {
  return setup.swarm?.mode === 'MESH';
}

import { EVENT_VERSION } from '@waggle/contracts';
import { storable, type Sql } from '@waggle/platform';
import type { Conversation } from '../conversations/conversations.js';
import { encodeEvent } from '../journal/event-rows.js';
import type { Copy } from './excerpt.js';

type NewConversation = Omit<Conversation, 'turns' | 'lastSeq' | 'updatedAt' | 'profileId'>;

/** The most that an index of PostgreSQL is sure to hold. */
const MAX_PATH_CHARS = 800;

/** Stores a copy as a new conversation. Its model calls were paid for already, so adds no usage. */
export async function storeCopy(
  sql: Sql,
  { id, workspaceId, ownerId, title, imported, swarm }: NewConversation,
  { runs, events, lastTurn }: Copy,
): Promise<void> {
  // A fork has none of its origin's sub-agents, and may give their names to new ones.
  const rows = runs.map((run) => ({
    ...run,
    agent: storable(run.agent),
    kind: imported ? run.kind : 'chat',
  }));
  await sql.query(
    `INSERT INTO conversations (id, workspace_id, owner_id, title, imported, swarm, last_seq, turns)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [id, workspaceId, ownerId, storable(title), imported, swarm, events.length, lastTurn],
  );
  await sql.query(
    `INSERT INTO runs (conversation_id, workspace_id, person_id, max_tokens, max_cost, id, kind,
       root_id, parent_id, turn, agent, status, first_seq, last_seq)
     SELECT $1, $2, $3, 0, 0, * FROM json_to_recordset($4) AS run(id uuid, kind text, "rootId" uuid,
       "parentId" uuid, turn int, agent text, status text, "firstSeq" int, "lastSeq" int)`,
    [id, workspaceId, ownerId, JSON.stringify(rows)],
  );
  await sql.query(
    `INSERT INTO events (conversation_id, version, seq, run_id, type, data)
     SELECT $1, ${EVENT_VERSION}, seq, "runId", type, data::json
     FROM json_to_recordset($2) AS event(seq int, "runId" uuid, type text, data text)`,
    [
      id,
      JSON.stringify(events.map(({ event, ...place }) => ({ ...place, ...encodeEvent(event) }))),
    ],
  );
  if (imported) await storeAgents(sql, id, events);
}

/** So that the copy shows its tree. They hold no slots, since nothing can run there. */
async function storeAgents(
  sql: Sql,
  conversationId: string,
  events: Copy['events'],
): Promise<void> {
  const turns = new Map<string, number>();
  for (const { event } of events) {
    if (event.type !== 'run.queued' || !event.parentId || !event.ordinal) continue;
    if (event.agent.length <= MAX_PATH_CHARS) turns.set(storable(event.agent), event.ordinal);
  }
  await sql.query(
    `INSERT INTO agents (conversation_id, resident, setup, path, turns)
     SELECT $1, false, '{}', * FROM unnest($2::text[], $3::int[])`,
    [conversationId, [...turns.keys()], [...turns.values()]],
  );
}

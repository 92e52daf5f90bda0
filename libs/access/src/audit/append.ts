import { storable, type Sql } from '@waggle/platform';
import { hashOf, INSTANCE_CHAIN } from './entry.js';

const SUBJECT_CHARS = 300;

/** Admins read all of it, so it holds names, ids and hashes, and never a conversation's content. */
export interface Happening {
  /** Missing for what belongs to the instance. */
  workspaceId?: string;
  /** Missing when nobody is signed in, or an operator acts from the terminal. */
  actorId?: string;
  /** `KIND.VERB`, such as `member.removed`. */
  action: `${string}.${string}`;
  /** The name of what it happened to. */
  subject: string;
  /** Lets those who may see this conversation see the entry. */
  conversationId?: string;
  details?: object;
}

const LOCK_HEAD = `
  INSERT INTO audit_heads AS old (chain, seq, hash) VALUES ($1::uuid, 0, '')
  ON CONFLICT (chain) DO UPDATE SET seq = old.seq
  RETURNING seq, hash, (extract(epoch FROM clock_timestamp()) * 1000)::float8 AS now,
    (SELECT username FROM users WHERE id = $2::uuid) AS actor`;

const APPEND = `
  WITH entry AS (
    INSERT INTO audit_entries
      (chain, seq, at, actor_id, actor, action, subject, conversation_id, details, hash)
    SELECT * FROM json_to_record($1::json) AS entry(chain uuid, seq int, at timestamptz,
      "actorId" uuid, actor text, action text, subject text, "conversationId" uuid, details text,
      hash text)
    RETURNING chain, seq, hash
  )
  UPDATE audit_heads head SET seq = entry.seq, hash = entry.hash
  FROM entry WHERE head.chain = entry.chain RETURNING head.seq`;

interface Head {
  seq: number;
  hash: string;
  now: number;
  actor: string | null;
}

function chainOf({ workspaceId = INSTANCE_CHAIN }: Happening): string {
  return workspaceId.toLowerCase();
}

/** Call this last in a transaction: it locks each chain until the commit. */
export async function appendAudit(sql: Sql, happenings: Happening[]): Promise<void> {
  const inLockOrder = happenings.toSorted((a, b) => chainOf(a).localeCompare(chainOf(b)));
  for (const happening of inLockOrder) {
    const chain = chainOf(happening);
    const actorId = happening.actorId?.toLowerCase() ?? null;
    const [head] = await sql.query<Head>(LOCK_HEAD, [chain, actorId]);
    if (!head) throw new Error('The audit chain has no head.');
    const entry = {
      chain,
      seq: head.seq + 1,
      at: new Date(head.now),
      actorId,
      actor: head.actor,
      action: happening.action,
      subject: storable(happening.subject.slice(0, SUBJECT_CHARS)),
      conversationId: happening.conversationId?.toLowerCase() ?? null,
      details: JSON.stringify(happening.details ?? {}),
    };
    await sql.query(APPEND, [JSON.stringify({ ...entry, hash: hashOf(entry, head.hash) })]);
  }
}

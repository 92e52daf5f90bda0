import type { Sql } from '@waggle/platform';
import type { Head } from './chain-check.js';

/** The columns of an `AuditEntry`. */
export const ENTRY = `chain, seq, at, actor_id AS "actorId", actor, action, subject,
  conversation_id AS "conversationId", details, hash`;

/** How many entries are in memory at a time. */
export const BATCH = 2000;

/** One statement, so that an entry being appended is in both or neither. */
const END = `
  SELECT coalesce(head.seq, 0) AS seq, coalesce(head.hash, '') AS hash,
    (SELECT coalesce(max(seq), 0) FROM audit_entries WHERE chain = $1) AS highest
  FROM (SELECT) AS one LEFT JOIN audit_heads head ON head.chain = $1`;

/** The recorded head, and the highest number that is really there. Only tampering parts them. */
export async function endOf(sql: Sql, chain: string): Promise<{ head: Head; highest: number }> {
  const [end] = await sql.query<{ seq: number; hash: string; highest: number }>(END, [chain]);
  const { seq = 0, hash = '', highest = 0 } = end ?? {};
  return { head: { chain, seq, hash }, highest };
}

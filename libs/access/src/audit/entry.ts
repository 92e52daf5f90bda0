import { hash } from 'node:crypto';

/** The id of the chain for what belongs to no workspace, such as sign-ins. */
export const INSTANCE_CHAIN = '00000000-0000-0000-0000-000000000000';

export interface AuditEntry {
  /** A workspace's id, or `INSTANCE_CHAIN`. */
  chain: string;
  /** Counts the chain's entries from 1. */
  seq: number;
  at: Date;
  actorId: string | null;
  /** Their username at the time. */
  actor: string | null;
  action: string;
  subject: string;
  conversationId: string | null;
  /** A JSON object, as the text that was hashed. */
  details: string;
  hash: string;
}

/** `previous` is the hash of the entry before, and empty for the first. */
export function hashOf(entry: Omit<AuditEntry, 'hash'>, previous: string): string {
  const { chain, seq, at, actorId, actor, action, subject, conversationId, details } = entry;
  const fields = [chain, seq, at, actorId, actor, action, subject, conversationId, details];
  return hash('sha256', JSON.stringify([previous, ...fields]));
}

import { hasEnded, type Envelope } from '@waggle/contracts';
import type { Sql } from '@waggle/platform';
import type { Run } from '../run.js';

/** Mail stays here, in order, until a run of its recipient has it in the journal. */
export class Mailbox {
  private readonly address: string[];

  constructor(
    private readonly sql: Sql,
    conversationId: string,
    path: string,
  ) {
    this.address = [conversationId, path];
  }

  /** With a `waker`, it starts a turn under that run if it is still here when the current one ends. */
  async add(envelope: Envelope, waker?: Run): Promise<void> {
    await this.sql.query(
      `INSERT INTO agent_mail (conversation_id, recipient, envelope, waker_id)
       VALUES ($1, $2, $3, $4)`,
      [...this.address, JSON.stringify(envelope), waker?.id],
    );
  }

  async size(): Promise<number> {
    const [row] = await this.sql.query<{ size: number }>(
      'SELECT count(*)::int AS size FROM agent_mail WHERE conversation_id = $1 AND recipient = $2',
      this.address,
    );
    return row?.size ?? 0;
  }

  async firstWakerId(): Promise<string | undefined> {
    const [row] = await this.sql.query<{ id: string }>(
      `SELECT waker_id AS id FROM agent_mail
       WHERE conversation_id = $1 AND recipient = $2 AND waker_id IS NOT NULL
       ORDER BY agent_mail.id LIMIT 1`,
      this.address,
    );
    return row?.id;
  }

  async drain(): Promise<Envelope[]> {
    const rows = await this.sql.query<{ envelope: Envelope }>(
      `WITH taken AS (
         DELETE FROM agent_mail WHERE conversation_id = $1 AND recipient = $2 RETURNING id, envelope
       ) SELECT envelope FROM taken ORDER BY id`,
      this.address,
    );
    return rows.map(({ envelope }) => envelope);
  }
}

/** Tasks from or for runs that a person has stopped stay readable, and wake nobody. */
export async function quietenMail(sql: Sql, conversationId: string, stopped: Run[]): Promise<void> {
  const open = stopped.filter(({ status }) => !hasEnded(status));
  await sql.query(
    `UPDATE agent_mail SET waker_id = NULL
     WHERE conversation_id = $1 AND (waker_id = ANY($2) OR recipient = ANY($3))`,
    [conversationId, stopped.map(({ id }) => id), open.map(({ agent }) => agent)],
  );
}

import { Injectable } from '@nestjs/common';
import { Transactions } from '../journal/transaction.js';
import { OPEN } from '../run.js';

@Injectable()
export class Waker {
  constructor(private readonly transactions: Transactions) {}

  /** Makes the active turn of each conversation look again at whatever it is waiting for. */
  async wakeConversations(conversationIds: string[]): Promise<void> {
    if (conversationIds.length === 0) return;
    await this.transactions.run(async (changes) => {
      const active = await changes.sql.query<{ id: string }>(
        `SELECT DISTINCT ON (conversation_id) id FROM runs
         WHERE conversation_id = ANY($1) AND parent_id IS NULL AND status IN ${OPEN}
         ORDER BY conversation_id, turn`,
        [conversationIds],
      );
      const ids = active.map(({ id }) => id);
      await changes.lock(ids);
      await changes.wake(ids);
    });
  }
}

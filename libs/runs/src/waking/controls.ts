import { Injectable } from '@nestjs/common';
import { hasEnded, WaggleError } from '@waggle/contracts';
import { Transactions } from '../journal/transaction.js';
import { subtree, type Run } from '../run.js';
import { Endings } from './endings.js';

/** What a person can do to a run that is under way. Neither waits behind queued messages. */
@Injectable()
export class Controls {
  constructor(
    private readonly transactions: Transactions,
    private readonly endings: Endings,
  ) {}

  /** Stops the run and its descendants. Doing so again, or after the end, changes nothing. */
  cancel(run: Run): Promise<void> {
    return this.transactions.run(async (changes) => {
      const tree = await this.endings.lockTree(changes, run);
      await this.endings.cancel(changes, subtree(tree, run.id));
    });
  }

  async steer(run: Run, text: string): Promise<void> {
    if (run.parentId) {
      throw new WaggleError('BAD_USER_INPUT', 'A task takes no messages. Steer its root run.');
    }
    await this.transactions.run(async (changes) => {
      const [current] = await changes.lock([run.id]);
      if (!current || hasEnded(current.status) || current.cancelRequested) {
        throw new WaggleError('CONFLICT', 'The run has ended. Send this as a new message.');
      }
      await changes.deliver(run.id, { type: 'run.steered', text });
    });
  }
}

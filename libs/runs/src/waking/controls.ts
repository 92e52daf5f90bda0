import { Injectable } from '@nestjs/common';
import { hasEnded, WaggleError, type Mail } from '@waggle/contracts';
import { quietenMail } from '../agents/mailbox.js';
import { Transactions } from '../journal/transaction.js';
import { subtree, type Run } from '../run.js';
import { Endings } from './endings.js';

/** Stop on a turn also reaches the sub-agents that earlier turns left at work. */
function agentsAtWorkBefore(run: Run, locked: Run[]): Run[] {
  const earlier = locked.filter(({ turn }) => turn < run.turn);
  const isStillQueued = earlier.some(({ parentId }) => !parentId);
  return run.parentId || isStillQueued ? [] : earlier.filter(({ kind }) => kind === 'swarm');
}

/** What a person can do to a run that is under way. Neither waits behind queued messages. */
@Injectable()
export class Controls {
  constructor(
    private readonly transactions: Transactions,
    private readonly endings: Endings,
  ) {}

  /** Stops the run and its descendants, also after its own end. Doing so again changes nothing. */
  cancel(run: Run): Promise<void> {
    return this.transactions.run(async (changes) => {
      const locked = await changes.lockOpen(run.conversationId, run.turn);
      const stopped = [...agentsAtWorkBefore(run, locked), ...subtree(locked, run.id)];
      if (locked.some(({ kind }) => kind === 'swarm')) {
        await quietenMail(changes.sql, run.conversationId, stopped);
      }
      await this.endings.cancel(changes, stopped);
    });
  }

  /** Gives an open run mail from its person. */
  deliver(run: Run, mail: Mail, ifEnded: string): Promise<void> {
    return this.transactions.run(async (changes) => {
      const [current] = await changes.lock([run.id]);
      if (!current || hasEnded(current.status) || current.cancelRequested) {
        throw new WaggleError('CONFLICT', ifEnded);
      }
      await changes.deliver(run.id, mail);
    });
  }

  async steer(run: Run, text: string): Promise<void> {
    if (run.parentId) {
      throw new WaggleError('BAD_USER_INPUT', 'Only the root agent takes messages. Steer its run.');
    }
    const ifEnded = 'The run has ended. Send this as a new message.';
    await this.deliver(run, { type: 'run.steered', text }, ifEnded);
  }
}

import { Mailbox } from '@waggle/runs';
import type { AgentRun } from '../agent-run.js';
import { getsMail } from '../state/state.js';

/** Moves an agent's mail into its journal, in order and in one commit. */
export async function readMailbox({ owned, state, services, record }: AgentRun): Promise<void> {
  const { run } = owned;
  if (!getsMail(state)) return;
  // A sub-agent's turn opens with all of its mail, and any that comes later raises its counter.
  if (run.parentId && !owned.everWoken) return;
  if (!(await services.agents.hasMail(run))) return;

  await owned.transact(async ({ sql }) => {
    // A task that follows an interruption is for the next turn.
    if (owned.lease.stopped) return;
    const mail = await new Mailbox(sql, run.conversationId, run.agent).drain();
    record({ type: 'mail.received', mail });
  });
}

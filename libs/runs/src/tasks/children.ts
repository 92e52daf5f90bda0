import type { EventOf } from '@waggle/contracts';
import type { Run } from '../run.js';
import type { OwnedRun } from '../work/owned-run.js';

export interface Child {
  queued: Omit<EventOf<'run.queued'>, 'type' | 'parentId'>;
  /** Adds the parent's event that remembers the child, which commits together with it. */
  onStarted: (child: Run) => void;
}

/**
 * Starts runs under the parent's person, budget and cancellation. Each reports to the parent's
 * inbox when it ends. Starts none if the parent has been cancelled.
 */
export function startChildren(parent: OwnedRun, children: Child[]): Promise<void> {
  const { workspaceId, personId, conversationId, kind, cap, id: parentId } = parent.run;
  return parent.transact(async (changes, flush) => {
    if (parent.lease.stopped === 'cancelled') return;
    // Whatever led to these children comes before them in the journal.
    await flush();
    for (const { queued, onStarted } of children) {
      const child = await changes.open({
        workspaceId,
        personId,
        conversationId,
        kind,
        cap,
        parent: parent.run,
        queued: { type: 'run.queued', parentId, ...queued },
      });
      onStarted(child);
    }
  });
}

import type { Presenter } from '@waggle/runs';

/** Leaves out the deltas of these turns of sub-agents, and of those that begin below `ownId`. */
export function withoutAgentText<Item>(
  presenter: Presenter<Item>,
  known: string[],
  ownId?: string,
): Presenter<Item> {
  const quiet = new Set(known);
  return {
    stored(stored) {
      // Only a sub-agent's turns are numbered.
      if (stored.event.type === 'run.queued' && stored.event.ordinal) quiet.add(stored.runId);
      return presenter.stored(stored);
    },
    delta: (delta) =>
      delta.runId !== ownId && quiet.has(delta.runId) ? [] : presenter.delta(delta),
  };
}

import type { AgentRun, Outcome } from '../agent-run.js';

/** Intake wakes the run when a file is done. The timer is for when it dies just before that. */
export async function awaitFiles(agent: AgentRun): Promise<Outcome> {
  const { attachments, fileProfiles, settings, sources } = agent.services;
  const ids = [...new Set(agent.state.unreadFiles.map(({ id }) => id))];
  const states = await attachments.states(ids);
  if (states.some(({ status }) => status === 'processing')) {
    return { waitingFor: 'FILES', forMs: settings.WAGGLE_LEASE_MS };
  }

  const profiles = await fileProfiles.sourcesOf(agent.state.unreadFiles);
  const files = ids.map((id) => {
    const state = states.find((each) => each.id === id);
    if (!state) return { id, error: 'It has been deleted.' };
    const profile = profiles.find(({ fileId }) => fileId === id)?.id;
    return {
      id,
      pageCount: state.pageCount ?? undefined,
      error: state.error ?? undefined,
      profile,
    };
  });
  const record = () => agent.record({ type: 'files.read', files });
  if (profiles.length === 0) return void record();
  await agent.owned.transact(async ({ sql }) => {
    await sources.store(sql, agent.owned.run, profiles);
    record();
  });
  return undefined;
}

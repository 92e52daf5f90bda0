import { ENGINES_FAILED, NO_ENGINE, type EventOf } from '@waggle/contracts';
import type { AgentRun } from '../agent-run.js';
import { callsOf } from '../context/live-entries.js';
import { SEARCH_TOOL } from './search-first.js';

export function notSearched(why: string): string {
  return `*The web was not searched for this answer. ${why}*`;
}

/** The results of a root's calls and its descendants'. Only one that has delegated costs a query. */
async function resultsInTree(agent: AgentRun): Promise<EventOf<'tool.finished'>[]> {
  const { state, progress, owned, services } = agent;
  const calls = state.current.entries.flatMap(callsOf);
  const own = calls.flatMap(({ result }) => result ?? []);
  const delegated = progress.plan.length > 0 || calls.some((call) => call.tasks ?? call.spawned);
  if (!delegated) return own;
  const trees = await services.journal.ofTrees([owned.run], ['tool.finished']);
  const others = (trees.get(owned.run.rootId) ?? []).flatMap(({ runId, event }) =>
    runId !== owned.run.id && event.type === 'tool.finished' ? event : [],
  );
  return [...own, ...others];
}

/** What a person must be told if every search of their turn failed, whatever the model says. */
export async function failedSearchNote(agent: AgentRun): Promise<string | undefined> {
  const { parentId, searchFirst } = agent.progress.queued;
  if (parentId) return undefined;
  const results = (await resultsInTree(agent)).filter(({ tool }) => tool === SEARCH_TOOL);
  const [first] = results;
  if (!first || results.some(({ ok }) => ok)) return undefined;

  if (results.some(({ text }) => text.startsWith(ENGINES_FAILED))) {
    return notSearched(`${ENGINES_FAILED} The steps say why.`);
  }
  if (!searchFirst) return undefined;
  return notSearched(
    first.text === NO_ENGINE ? NO_ENGINE : 'The search could not be run. The steps say why.',
  );
}

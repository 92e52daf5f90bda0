import { ENGINES_FAILED, NO_ENGINE, QUERY_CHARS } from '@waggle/contracts';
import type { AgentRun } from '../agent-run.js';
import { carrySources } from '../context/carry.js';
import { callsOf } from '../context/live-entries.js';
import { openCalls } from '../state/state.js';
import type { Kit } from '../tools/kit.js';

const TOOL = 'web_search';

/** Not every provider can be made to call a tool, so Waggle makes the first call itself. */
export async function searchFirst(agent: AgentRun, { catalog }: Kit): Promise<undefined> {
  const { progress, state, record } = agent;
  // Earlier turns' sources take the first numbers.
  await carrySources(agent);

  // A task's brief opens with its question, and goes on with what is no concern of an engine.
  const { text = '', parentId } = progress.queued;
  const [asked = ''] = parentId ? text.split('\n\n') : [text];
  const words = asked.replace(/\s+/g, ' ').trim();
  const query = words.slice(0, QUERY_CHARS).toWellFormed();
  const call = {
    // Some chat templates take only ids of nine letters and digits.
    id: `web${String(state.current.turn).padStart(6, '0')}`,
    tool: TOOL,
    arguments: JSON.stringify({ queries: [query] }),
  };
  if (!parentId) {
    record({ type: 'route.chosen', route: 'search', reason: 'The person chose to search first.' });
  }
  record({ type: 'step.taken', step: 1, text: '', toolCalls: [call] });
  if (catalog.some(({ name }) => name === TOOL)) return undefined;
  for (const { key } of openCalls(progress)) {
    record({ type: 'tool.finished', key, tool: TOOL, ok: false, text: NO_ENGINE, ms: 0 });
  }
  return undefined;
}

export function notSearched(why: string): string {
  return `*The web was not searched for this answer. ${why}*`;
}

/** What a person must be told if every search of their turn failed, whatever the model says. */
export function failedSearchNote({ state, progress }: AgentRun): string | undefined {
  const results = state.current.entries
    .flatMap(callsOf)
    .flatMap(({ tool, result }) => (tool === TOOL && result) || []);
  const [first] = results;
  if (!first || progress.queued.parentId || results.some(({ ok }) => ok)) return undefined;

  if (results.some(({ text }) => text.startsWith(ENGINES_FAILED))) {
    return notSearched(`${ENGINES_FAILED} The steps say why.`);
  }
  if (!progress.queued.searchFirst) return undefined;
  return notSearched(
    first.text === NO_ENGINE ? NO_ENGINE : 'The search could not be run. The steps say why.',
  );
}

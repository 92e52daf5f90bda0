import type { AgentRun } from '../agent-run.js';

/** The longest query that every engine takes. */
const QUERY_CHARS = 400;

/** Not every provider can be made to call a tool, so Waggle makes the first call itself. */
export function searchFirst({ progress, state, record }: AgentRun): undefined {
  const words = (progress.queued.text ?? '').replace(/\s+/g, ' ').trim();
  const query = words.slice(0, QUERY_CHARS).toWellFormed();
  const call = {
    id: `search_${state.current.turn}`,
    tool: 'web_search',
    arguments: JSON.stringify({ queries: [query] }),
  };
  record({ type: 'route.chosen', route: 'search', reason: 'The person chose to search first.' });
  record({ type: 'step.taken', step: 1, text: '', toolCalls: [call] });
  return undefined;
}

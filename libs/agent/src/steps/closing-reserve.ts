import { least, NOTHING, plus, reservation, type Amount } from '@waggle/ledger';
import type { AgentRun } from '../agent-run.js';

/** The output that is kept back for a closing answer. */
export const CLOSING_TOKENS = 512;
/** The part of the cap that a root keeps, while others work, for reading their results. */
const RESULTS_SHARE = 0.05;

/**
 * What a run that lets go of its share keeps, so that others cannot spend its closing answer. The
 * agents of a swarm work on whatever their root is waiting for.
 */
function closingReserve({ owned, progress, model }: AgentRun): Amount {
  const { lastStep, queued } = progress;
  const leadsSwarm = Boolean(queued.swarm) && !owned.run.parentId;
  const waitsForOthers = lastStep?.calls.some(({ since, result }) => since && !result);
  if (!lastStep || !(leadsSwarm || waitsForOthers)) return NOTHING;
  const { inputTokens = 0, outputTokens = 0 } = lastStep.reply.charge ?? {};
  // Many sub-agents can wait at once, so only the root keeps room for results.
  const results = owned.run.parentId ? 0 : Math.floor(owned.run.cap.tokens * RESULTS_SHARE);
  return reservation(inputTokens + outputTokens + results, CLOSING_TOKENS, model.info.price);
}

/** The run's share of the budget once it has given back all but this. */
export function shareKeeping(agent: AgentRun, keep = closingReserve(agent)): Amount {
  return plus(agent.progress.spent, least(agent.available, keep));
}

import {
  affordableOutput,
  covers,
  minus,
  NOTHING,
  plus,
  reservation,
  type Amount,
} from '@waggle/ledger';
import { takeShare } from '@waggle/runs';
import type { AgentRun, End, Outcome, Wait } from '../agent-run.js';
import { MIN_RESULT_TOKENS } from '../context/compaction.js';
import { stepCount } from '../state/state.js';
import { CLOSING_TOKENS, shareKeeping } from './closing-reserve.js';
import { capOf, noteEarlyEnd } from './conclude.js';
import { shortenResults, type Prompt } from './prepare-call.js';

/** Below these limits a step, or a closing answer, is not worth its input. */
const MIN_STEP_TOKENS = 256;
const MIN_ANSWER_TOKENS = 64;
const BUDGET_WAIT_MS = 200;

type Cap = 'budget' | 'cost';

/** Gives a wait while only what the tree's other runs hold stands in the way. */
export async function secureShare(agent: AgentRun, want: Amount): Promise<Wait | undefined> {
  const { owned, progress, available } = agent;
  if (covers(available, want)) return undefined;
  const asking = { spent: progress.spent, want, meanwhile: shareKeeping(agent) };
  if (await takeShare(owned, asking)) return undefined;
  return { waitingFor: 'BUDGET', forMs: BUDGET_WAIT_MS * (0.5 + Math.random()) };
}

/**
 * Reserves the call against the tree's budget, and gives its output limit. When the budget does
 * not stretch to the call, this records the next way down instead.
 */
export async function reserveCall(agent: AgentRun, prompt: Prompt): Promise<number | Outcome> {
  const { progress } = agent;
  const { price } = agent.model.info;
  const { inputBound, maxOutput } = prompt;
  const isFirst = stepCount(progress) === 0;
  const canClose = !progress.closing && !isFirst;
  const keptBack = canClose ? reservation(inputBound, CLOSING_TOKENS, price) : NOTHING;

  const want = plus(reservation(inputBound, maxOutput, price), keptBack);
  const wait = await secureShare(agent, want);
  if (wait) return wait;

  const spare = minus(agent.available, keptBack);
  const limit = Math.min(maxOutput, affordableOutput(spare, inputBound, price));
  const least = Math.min(maxOutput, canClose ? MIN_STEP_TOKENS : MIN_ANSWER_TOKENS);
  if (limit >= least) return limit;

  const cap = spare.tokens < inputBound + least ? 'budget' : 'cost';
  return isFirst ? startSmaller(agent, prompt, cap) : windDown(agent, cap);
}

/** A person's question may still be answered without tools, whose descriptions cost the most. */
function startSmaller(agent: AgentRun, prompt: Prompt, cap: Cap): End | undefined {
  const { closing, queued } = agent.progress;
  // Some providers refuse a history of tool calls when no tools are on offer.
  const hasCalls = prompt.context.messages.some(({ role }) => role === 'tool');
  if (!closing?.bare && !queued.parentId && !hasCalls) {
    agent.record({ type: 'run.closing', reason: cap, bare: true });
    return undefined;
  }
  const needed = prompt.inputBound + MIN_ANSWER_TOKENS;
  const setting = cap === 'cost' ? 'WAGGLE_RUN_MAX_COST' : 'maxTokens or WAGGLE_RUN_MAX_TOKENS';
  const error = `The run stopped: ${capOf(agent, cap)} does not cover a model call, which must reserve at least ${needed} tokens. Raise ${setting}, and send the message again.`;
  return { status: 'FAILED', error };
}

/** First a closing answer, then one from shorter tool results, last a note in Waggle's words. */
function windDown(agent: AgentRun, cap: Cap): undefined {
  const { closing, prompt } = agent.progress;
  if (!closing) {
    agent.record({ type: 'run.closing', reason: cap });
  } else if (prompt && prompt.resultTokens > MIN_RESULT_TOKENS) {
    const resultTokens = Math.max(Math.floor(prompt.resultTokens / 4), MIN_RESULT_TOKENS);
    shortenResults(agent, resultTokens);
  } else {
    noteEarlyEnd(agent, cap);
  }
  return undefined;
}

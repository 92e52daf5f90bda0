import { affordableOutput, covers, minus, NOTHING, plus, reservation } from '@waggle/ledger';
import { takeShare } from '@waggle/runs';
import type { AgentRun, Outcome } from '../agent-run.js';
import type { Context } from '../context/assembler.js';
import { sourcesToCarry } from '../context/carry.js';
import { compact } from '../context/compaction.js';
import { askingTurn } from '../context/live-entries.js';
import type { Prefix } from '../context/prefix.js';
import { total, type Size } from '../context/size.js';
import { stepCount } from '../state/state.js';
import { noteEarlyEnd } from './conclude.js';

/** The output that is kept back for a closing answer. */
export const CLOSING_TOKENS = 512;
/** Below these limits a step, or a closing answer, is not worth its input. */
const MIN_STEP_TOKENS = 256;
const MIN_ANSWER_TOKENS = 64;
const MIN_RESULT_TOKENS = 100;
const BUDGET_WAIT_MS = 200;

export interface Prompt {
  prefix: Prefix;
  context: Context;
  size: Size;
  /** The most input tokens that the provider can count. */
  inputBound: number;
  /** The most output that the window and the model allow. */
  maxOutput: number;
}

/** Records what the prompt depends on, assembles it, and compacts it if it does not fit. */
export async function preparePrompt(agent: AgentRun, prefix: Prefix): Promise<Prompt> {
  await carrySources(agent);
  await setPrompt(agent, prefix);
  const prompt = await assemble(agent, prefix);
  const fits = prompt.context.size.tokens <= roomIn(agent, prefix, agent.progress.window);
  return fits ? prompt : shrink(agent, prompt, agent.progress.window);
}

/** Compacts the prompt for a window of this size. */
export function shrink(agent: AgentRun, prompt: Prompt, window: number): Promise<Prompt> {
  const compacted = compact(agent.state, prompt.context, {
    window,
    room: roomIn(agent, prompt.prefix, window),
    tokensWhenCleared: (placed) => agent.assembler.tokensWhenCleared(placed),
  });
  const isNew = JSON.stringify(compacted) !== JSON.stringify(agent.state.compaction);
  if (isNew) agent.record(compacted);
  if (!agent.owned.run.parentId) {
    const oldest = Math.min(compacted.droppedBefore.turn, askingTurn(agent.state));
    agent.owned.contextTurn = Math.max(oldest, 1);
  }
  return assemble(agent, prompt.prefix);
}

function roomIn({ model }: AgentRun, prefix: Prefix, window: number): number {
  const forOutput = Math.min(model.info.maxOutputTokens, Math.floor(window / 4));
  return Math.max(window - forOutput - prefix.size.tokens, 0);
}

async function assemble(agent: AgentRun, prefix: Prefix): Promise<Prompt> {
  const context = await agent.assembler.assemble();
  const size = total([prefix.size, context.size]);
  const { measured, window } = agent.progress;
  const added = measured && size.bytes - measured.bytes;
  const inputBound =
    measured && added !== undefined && added >= 0 ? measured.tokens + added : size.bytes;
  const maxOutput = Math.min(agent.model.info.maxOutputTokens, window - size.tokens);
  return { prefix, context, size, inputBound, maxOutput };
}

async function carrySources(agent: AgentRun): Promise<void> {
  const { owned, progress, services } = agent;
  if (progress.carried || progress.prompt) return;
  const carried = sourcesToCarry(agent.state);
  if (!carried) return;
  await owned.transact(async ({ sql }) => {
    await services.sources.number(sql, owned.run, carried.ids);
    agent.record(carried);
  });
}

async function setPrompt(agent: AgentRun, { part }: Prefix): Promise<void> {
  const { name, provider, offline, contextTokens } = agent.model.info;
  const { prompt } = agent.progress;
  const sameModel = prompt?.model.name === name && prompt.model.provider === provider;
  if (sameModel && prompt.prefix === part.hash) return;

  await agent.services.parts.put(agent.owned.run.workspaceId, part);
  agent.record({
    type: 'prompt.set',
    model: { name, provider, offline },
    prefix: part.hash,
    window: contextTokens,
    resultTokens: agent.services.settings.WAGGLE_TOOL_RESULT_TOKENS,
  });
}

/**
 * Reserves the call against the tree's budget, and gives its output limit. When the budget does
 * not stretch to the call, this records the next way down instead: a closing answer, then one
 * from shorter tool results, and last a note in Waggle's own words.
 */
export async function reserveCall(agent: AgentRun, prompt: Prompt): Promise<number | Outcome> {
  const { progress, owned } = agent;
  const { price } = agent.model.info;
  const { inputBound, maxOutput } = prompt;
  const canClose = !progress.closing && stepCount(progress) > 0;
  const keptBack = canClose ? reservation(inputBound, CLOSING_TOKENS, price) : NOTHING;

  const want = plus(reservation(inputBound, maxOutput, price), keptBack);
  if (!covers(agent.available, want) && !(await takeShare(owned, progress.spent, want))) {
    return { waitingFor: 'BUDGET', forMs: BUDGET_WAIT_MS * (0.5 + Math.random()) };
  }

  const affordable = affordableOutput(minus(agent.available, keptBack), inputBound, price);
  const limit = Math.min(maxOutput, affordable);
  if (limit >= Math.min(maxOutput, canClose ? MIN_STEP_TOKENS : MIN_ANSWER_TOKENS)) return limit;

  if (canClose) {
    agent.record({ type: 'run.closing', reason: 'budget' });
  } else if (
    progress.prompt &&
    stepCount(progress) > 0 &&
    progress.prompt.resultTokens > MIN_RESULT_TOKENS
  ) {
    const resultTokens = Math.max(Math.floor(progress.prompt.resultTokens / 4), MIN_RESULT_TOKENS);
    agent.record({ ...progress.prompt, window: progress.window, resultTokens });
  } else {
    if (!progress.closing) agent.record({ type: 'run.closing', reason: 'budget' });
    noteEarlyEnd(agent, 'budget');
  }
  return undefined;
}

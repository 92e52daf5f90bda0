import type { AgentRun, End } from '../agent-run.js';
import type { Context } from '../context/assembler.js';
import { carrySources } from '../context/carry.js';
import { compact, resultTokensToFit, type Fit } from '../context/compaction.js';
import { askingTurn } from '../context/live-entries.js';
import { prefixOf, type Prefix } from '../context/prefix.js';
import { total, type Size } from '../context/size.js';
import type { Kit } from '../tools/kit.js';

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
export async function preparePrompt(agent: AgentRun, kit: Kit): Promise<Prompt> {
  const prefix = agent.progress.closing?.bare ? prefixOf(kit.prefix.system, []) : kit.prefix;
  await carrySources(agent);
  await setPrompt(agent, prefix, kit.authority.hash);
  const prompt = await assemble(agent, prefix);
  const fits = prompt.context.size.tokens <= roomIn(agent, prefix, agent.progress.window);
  return fits ? prompt : shrink(agent, prompt, agent.progress.window);
}

/** Compacts the prompt for a window of this size. */
export async function shrink(agent: AgentRun, prompt: Prompt, window: number): Promise<Prompt> {
  // A narrower window shows less of each result, which may be all the room that is needed.
  const narrowed = window < agent.progress.window;
  let context = narrowed ? await agent.assembler.assembleFor(window) : prompt.context;
  const fit: Fit = {
    window,
    room: roomIn(agent, prompt.prefix, window),
    tokensWhenCleared: (placed) => agent.assembler.tokensWhenCleared(placed),
  };
  const resultTokens = resultTokensToFit(agent.state, context, fit);
  if (resultTokens && shortenResults(agent, resultTokens)) {
    context = await agent.assembler.assembleFor(window);
  }
  const compacted = compact(agent.state, context, fit);
  const isNew = JSON.stringify(compacted) !== JSON.stringify(agent.state.compaction);
  if (isNew) agent.record(compacted);
  if (!agent.owned.run.parentId) {
    const oldest = Math.min(compacted.droppedBefore.turn, askingTurn(agent.state));
    agent.owned.contextTurn = Math.max(oldest, 1);
  }
  return assemble(agent, prompt.prefix);
}

/** Shows the model at most so much of each result from now on. False if that was so already. */
export function shortenResults({ state: { fitted }, record }: AgentRun, resultTokens: number) {
  if (!fitted || resultTokens >= fitted.resultTokens) return false;
  record({ ...fitted, resultTokens });
  return true;
}

/** Where the tools take much of a small window, the output gives way along with the messages. */
function roomIn({ model }: AgentRun, prefix: Prefix, window: number): number {
  const free = Math.max(window - prefix.size.tokens, 0);
  return free - Math.floor(Math.min(model.info.maxOutputTokens, window / 4, free / 3));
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

async function setPrompt(agent: AgentRun, { part }: Prefix, manifest: string): Promise<void> {
  const { id, name, provider, offline, contextTokens } = agent.model.info;
  const { fitted } = agent.state;
  const sameModel = fitted?.model.provider === provider && fitted.model.id === id;
  if (sameModel && agent.progress.prompt?.prefix === part.hash) return;
  // What an overflow has shown holds until the model or its settings change.
  const isNarrowed = sameModel && fitted.statedWindow === contextTokens;

  await agent.services.parts.put(agent.owned.run.workspaceId, part);
  agent.record({
    type: 'prompt.set',
    model: { id, name, provider, offline },
    prefix: part.hash,
    manifest,
    window: isNarrowed ? fitted.window : contextTokens,
    statedWindow: isNarrowed ? contextTokens : undefined,
    resultTokens: agent.services.settings.WAGGLE_TOOL_RESULT_TOKENS,
  });
}

export function doesNotFit({ progress, model }: AgentRun, { size }: Prompt): End {
  const place = model.info.windowPlace ? ` (${model.info.windowPlace})` : '';
  const error = `The message does not fit the model: with its instructions it takes about ${size.tokens} tokens, and the context window holds ${progress.window}. Attach long text as a file, or use a model with a larger window${place}.`;
  return { status: 'FAILED', error };
}

import type { AgentRun, End } from '../agent-run.js';
import type { Context } from '../context/assembler.js';
import { sourcesToCarry } from '../context/carry.js';
import { compact } from '../context/compaction.js';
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
  const context = narrowed ? await agent.assembler.assembleFor(window) : prompt.context;
  const compacted = compact(agent.state, context, {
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

export async function carrySources(agent: AgentRun): Promise<void> {
  const { owned, progress, services } = agent;
  if (progress.carried || progress.prompt) return;
  const carried = sourcesToCarry(agent.state);
  if (!carried) return;
  await owned.transact(async ({ sql }) => {
    await services.sources.number(sql, owned.run, carried.ids);
    agent.record(carried);
  });
}

async function setPrompt(agent: AgentRun, { part }: Prefix, manifest: string): Promise<void> {
  const { id, name, provider, offline, contextTokens } = agent.model.info;
  const { prompt } = agent.progress;
  const sameModel = prompt?.model.provider === provider && prompt.model.id === id;
  if (sameModel && prompt.prefix === part.hash) return;

  await agent.services.parts.put(agent.owned.run.workspaceId, part);
  agent.record({
    type: 'prompt.set',
    model: { id, name, provider, offline },
    prefix: part.hash,
    manifest,
    window: contextTokens,
    resultTokens: agent.services.settings.WAGGLE_TOOL_RESULT_TOKENS,
  });
}

export function doesNotFit({ progress, model }: AgentRun, { size }: Prompt): End {
  const place = model.info.windowPlace ? ` (${model.info.windowPlace})` : '';
  const error = `The message does not fit the model: with its instructions it takes about ${size.tokens} tokens, and the context window holds ${progress.window}. Attach long text as a file, or use a model with a larger window${place}.`;
  return { status: 'FAILED', error };
}

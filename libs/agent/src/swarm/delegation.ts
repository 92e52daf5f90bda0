import { WaggleError } from '@waggle/contracts';
import type { AgentTree } from '@waggle/runs';
import type { AgentRun } from '../agent-run.js';
import type { Call } from '../state/state.js';
import { ownTool, type Advanced, type CallResult } from '../tools/own-tool.js';

export function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

/** The calls of one reply take their turns in the order that they were made. */
export const swarmTool: typeof ownTool = (definition) => {
  const tool = ownTool(definition);
  return {
    ...tool,
    advance: (agent, call) => agent.delegating.add<Advanced>(() => tool.advance(agent, call)),
  };
};

/**
 * Changes the conversation's agents, and journals the call's result in the same commit, so that it
 * happens exactly once. `work` must refuse before it writes. If it gives nothing, the call goes on.
 */
export async function changeAgents(
  agent: AgentRun,
  { key, tool }: Call,
  work: (tree: AgentTree) => Promise<string | undefined>,
): Promise<undefined> {
  await agent.owned.changeAgents(async (tree) => {
    const result = await work(tree).then(
      (text): CallResult | undefined => (text === undefined ? text : { ok: true, text }),
      (error: unknown) => {
        if (!(error instanceof WaggleError) || error.code !== 'BAD_USER_INPUT') throw error;
        return { ok: false, text: error.message };
      },
    );
    if (result) agent.record({ type: 'tool.finished', key, tool, ...result, ms: 0 });
  });
  return undefined;
}

export function checkRoom({ services }: AgentRun, tree: AgentTree): void {
  const limit = services.settings.WAGGLE_MAX_AGENTS;
  if (tree.agents.length < limit) return;
  refuse(`This conversation has had its ${limit} sub-agents. Use one of them, or do it yourself.`);
}

/** The id of a model that an agent has named by its id or its name. */
export async function modelNamed({ services }: AgentRun, named: string): Promise<string> {
  const { models } = await services.models.catalog();
  const model = models.find(({ id }) => id === named) ?? models.find(({ name }) => name === named);
  if (model) return model.id;
  const choices = [...new Set(models.map(({ name }) => name))].join(', ');
  return refuse(`There is no model "${named}". ${choose(choices, 'model')}`);
}

export function choose(choices: string, field: string): string {
  return choices ? `Choose one of ${choices}, or leave ${field} out.` : `Leave ${field} out.`;
}

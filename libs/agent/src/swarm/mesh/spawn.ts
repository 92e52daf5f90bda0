import { chosenModel, combined, Effort, type Warrant } from '@waggle/contracts';
import { z } from 'zod';
import type { AgentRun } from '../../agent-run.js';
import { changeAgents, checkRoom, choose, modelNamed, refuse, swarmTool } from '../delegation.js';
import { forkOf, turnsToFork } from './fork.js';
import { admit, envelopeFrom } from './mail.js';
import { childPath, depthOf } from './paths.js';

/** A profile lends its texts, model and limits. It adds nothing to what the parent may do. */
async function warrantOfType(
  { owned, progress, services }: AgentRun,
  type: string,
): Promise<Warrant> {
  const policy = await services.policies.of(owned.run.workspaceId);
  const profiles = policy.agentsFor(owned.run.personId).filter(({ profileId }) => profileId);
  const profile = profiles.find(({ name }) => name.toLowerCase() === type.trim().toLowerCase());
  if (profile) return combined(progress.queued.warrant.grants, profile.warrant);
  const choices = profiles.map(({ name }) => JSON.stringify(name)).join(', ');
  return refuse(`There is no agent_type "${type}". ${choose(choices, 'agent_type')}`);
}

export const spawn = swarmTool({
  name: 'agent_spawn',
  description:
    'Start a child agent on a task, and get its path at once. Its final answer comes to you as mail.',
  input: z.strictObject({
    task_name: z.string().describe('Lowercase letters, digits and underscores.'),
    message: z.string(),
    fork_turns: z
      .preprocess((given) => (typeof given === 'number' ? String(given) : given), z.string())
      .optional()
      .describe('The turns of yours that it sees: "all" (default), "none" or a number.'),
    agent_type: z.string().optional().describe('The name of a profile.'),
    model: z.string().optional(),
    reasoning_effort: Effort.optional(),
  }),

  async advance(input, agent, call) {
    const { owned, progress, state, services } = agent;
    const { queued } = progress;
    const path = childPath(owned.run.agent, input.task_name);
    const task = envelopeFrom(agent, 'NEW_TASK', path, input.message);
    const forked = forkOf(state, turnsToFork(input.fork_turns));
    const depth = services.settings.WAGGLE_MESH_DEPTH;
    if (depthOf(path) > depth) {
      refuse(`A mesh can be ${depth} levels deep, so you can have no children. Do it yourself.`);
    }

    const typed = input.agent_type ? await warrantOfType(agent, input.agent_type) : undefined;
    const inherited = typed?.profile?.model ?? chosenModel(queued);
    const setup = {
      warrant: typed ?? queued.warrant,
      model: input.model ? await modelNamed(agent, input.model) : inherited,
      effort: input.reasoning_effort ?? queued.effort,
      swarm: queued.swarm,
    };
    return changeAgents(agent, call, async (tree) => {
      if (tree.find(path)) {
        refuse(`${path} exists already. Choose another task_name, or use agent_followup_task.`);
      }
      checkRoom(agent, tree);
      await admit(agent, tree, path);
      await tree.spawn(owned.run, path, setup, { forked, mail: [task] });
      agent.record({ type: 'agent.spawned', key: call.key, path });
      return JSON.stringify({ task_name: path });
    });
  },
});

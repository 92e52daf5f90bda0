import { isWithin, ROOT_AGENT } from '@waggle/contracts';
import { z } from 'zod';
import { changeAgents, refuse, swarmTool } from '../delegation.js';
import { followupTask, sendMessage, unknownTarget } from './mail.js';
import { resolvePath } from './paths.js';
import { spawn } from './spawn.js';
import { statusOf, type Status } from './status.js';

const DEFAULT_WAIT_MS = 30_000;
const MIN_WAIT_MS = 10_000;
const MAX_WAIT_MS = 3_600_000;

const wait = swarmTool({
  name: 'agent_wait',
  description: `Wait until you have mail, the person writes, or timeout_ms has passed (${MIN_WAIT_MS} to ${MAX_WAIT_MS}, by default ${DEFAULT_WAIT_MS}). The mail itself follows the result.`,
  input: z.strictObject({ timeout_ms: z.number().optional() }),

  async advance({ timeout_ms: asked = DEFAULT_WAIT_MS }, agent, call) {
    if (asked > MAX_WAIT_MS) refuse(`timeout_ms can be at most ${MAX_WAIT_MS}. Ask for less.`);
    const until = call.until ?? Math.ceil(Date.now() + Math.max(asked, MIN_WAIT_MS));
    if (!call.until) agent.record({ type: 'call.timed', key: call.key, since: Date.now(), until });

    const raised =
      asked < MIN_WAIT_MS ? ` timeout_ms was raised to ${MIN_WAIT_MS}, the least.` : '';
    const result = (message: string, timedOut: boolean) => ({
      ok: true,
      text: JSON.stringify({ message: message + raised, timed_out: timedOut }),
    });
    const steered = agent.state.current.entries.at(-1) !== agent.progress.lastStep;
    if (steered) return result('The wait ended, because the person has written.', false);
    if (await agent.services.agents.hasMail(agent.owned.run))
      return result('You have mail.', false);
    const forMs = until - Date.now();
    return forMs > 0
      ? ({ waitingFor: 'MAIL', forMs } as const)
      : result('The wait timed out.', true);
  },
});

const list = swarmTool({
  name: 'agent_list',
  description: 'List the resident agents with their status: all, or those at and below a path.',
  input: z.strictObject({ path_prefix: z.string().optional() }),

  advance({ path_prefix: prefix }, agent, call) {
    const { run } = agent.owned;
    const top = prefix === undefined ? ROOT_AGENT : resolvePath(run.agent, prefix, 'path_prefix');
    return changeAgents(agent, call, async (tree) => {
      const agents = await agent.services.agents.of(run.conversationId, tree.changes.sql);
      const root: Status = tree.runOf(ROOT_AGENT) ? 'running' : { completed: null };
      const residents = agents
        .filter(({ resident }) => resident)
        .map((each) => ({
          agent_name: each.path,
          agent_status: statusOf(each, tree.runOf(each.path)),
        }));
      const all = [{ agent_name: ROOT_AGENT, agent_status: root }, ...residents];
      return JSON.stringify({ agents: all.filter(({ agent_name }) => isWithin(agent_name, top)) });
    });
  },
});

const interrupt = swarmTool({
  name: 'agent_interrupt',
  description: "End an agent's current turn. It can be given tasks again, and its children go on.",
  input: z.strictObject({ target: z.string() }),

  advance({ target }, agent, call) {
    const { run } = agent.owned;
    const path = resolvePath(run.agent, target);
    if (path === ROOT_AGENT) refuse('The root cannot be interrupted. Send it a message instead.');
    if (path === run.agent) refuse('You cannot interrupt yourself. To end your turn, answer.');
    return changeAgents(agent, call, async (tree) => {
      const { agents } = agent.services;
      const found = await agents.get(run.conversationId, path, tree.changes.sql);
      const turn = tree.runOf(path);
      const status = statusOf(found ?? unknownTarget(tree, path), turn);
      if (turn) await agents.interrupt(tree, turn);
      return JSON.stringify({ previous_status: status });
    });
  },
});

export const MESH_TOOLS = [spawn, sendMessage, followupTask, wait, list, interrupt];

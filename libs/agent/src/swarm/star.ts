import { ROOT_AGENT } from '@waggle/contracts';
import { inMesh } from '@waggle/runs';
import { z } from 'zod';
import type { AgentRun } from '../agent-run.js';
import { adopt, citedIn } from '../context/carry.js';
import { filesOf } from '../context/live-entries.js';
import type { Call } from '../state/state.js';
import type { Advanced } from '../tools/own-tool.js';
import { changeAgents, checkRoom, modelNamed, refuse, swarmTool } from './delegation.js';

const DEFAULT_SECONDS = 600;
const timeout = z.number().positive().max(3600).optional();

/** The hyphen keeps these apart from the names of a mesh. */
const ID = /^sub-\d+$/;
const idOf = (path: string) => path.slice(ROOT_AGENT.length + 1);

function startClock(agent: AgentRun, { key, until }: Call, seconds = DEFAULT_SECONDS): void {
  if (until) return;
  const since = Date.now();
  agent.record({ type: 'call.timed', key, since, until: Math.ceil(since + seconds * 1000) });
}

/** A child's ending wakes the root's run. */
async function collect(agent: AgentRun, { until = 0 }: Call, id: string): Promise<Advanced> {
  const { conversationId } = agent.owned.run;
  const { agents } = agent.services;
  const child = ID.test(id) && (await agents.get(conversationId, `${ROOT_AGENT}/${id}`));
  if (!child) {
    const ids = (await agents.of(conversationId)).flatMap((each) =>
      inMesh(each) ? [] : idOf(each.path),
    );
    const choices = ids.length > 0 ? `The ids are ${ids.join(', ')}.` : 'None has been spawned.';
    return { ok: false, text: `There is no sub-agent ${JSON.stringify(id)}. ${choices}` };
  }
  if (!child.ending) {
    if (until > Date.now()) return { waitingFor: 'TASKS', forMs: until - Date.now() };
    const text = `The wait timed out, and ${id} is still working. Collect it with wait_subagent.`;
    return { ok: true, text };
  }

  const { status, text = '', error = 'It was stopped.', cites } = child.ending;
  const { sources, renumber } = await adopt(agent, cites);
  const cited = sources.length > 0 ? sources : undefined;
  if (status === 'COMPLETED') return { ok: true, text: renumber(text), sources: cited };
  const partial = text && `\n\nIts output so far:\n${renumber(text)}`;
  return { ok: false, text: `${id} failed: ${error}${partial}`, sources: cited };
}

const spawnSubagent = swarmTool({
  name: 'spawn_subagent',
  description:
    'Have a fresh agent with your tools do a task. Gives its answer, or with wait false its id at once.',
  input: z.strictObject({
    prompt: z.string().trim().min(1).describe('Whole in itself: the agent sees nothing else.'),
    wait: z.boolean().default(true),
    model: z.string().optional(),
    timeout_seconds: timeout,
  }),

  async advance({ prompt, wait, model: named, timeout_seconds: seconds }, agent, call) {
    if (call.spawned) return collect(agent, call, idOf(call.spawned));
    const { owned, progress, state, services } = agent;
    const model = named ? await modelNamed(agent, named) : progress.queued.model;
    return changeAgents(agent, call, async (tree) => {
      checkRoom(agent, tree);
      const star = tree.agents.filter((each) => !inMesh(each));
      const limit = services.settings.WAGGLE_STAR_PARALLEL;
      if (star.filter(({ path }) => tree.runOf(path)).length >= limit) {
        refuse(`${limit} sub-agents are at work already. Wait for one, then spawn this again.`);
      }

      const path = `${ROOT_AGENT}/sub-${star.length + 1}`;
      const sources = citedIn(prompt, state.current);
      const opening = { text: prompt, files: filesOf(state), sources };
      await tree.spawn(owned.run, path, { warrant: progress.queued.warrant, model }, opening);
      agent.record({ type: 'agent.spawned', key: call.key, path });
      if (!wait) return JSON.stringify({ id: idOf(path) });
      startClock(agent, call, seconds);
      return undefined;
    });
  },
});

const waitSubagent = swarmTool({
  name: 'wait_subagent',
  description: 'Wait for a sub-agent, and get its answer. A time-out leaves it working.',
  input: z.strictObject({ id: z.string().trim(), timeout_seconds: timeout }),

  advance({ id, timeout_seconds: seconds }, agent, call) {
    startClock(agent, call, seconds);
    return collect(agent, call, id);
  },
});

export const STAR_TOOLS = [spawnSubagent, waitSubagent];

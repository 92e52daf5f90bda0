import assert from 'node:assert/strict';
import { startMockProvider, type ChatRequest, type MockReply } from '@waggle/testing';
import { median } from '../measure/statistics.js';
import type { Scenario } from './scenario.js';

const WAIT = { tool: 'agent_wait', arguments: { timeout_ms: 600_000 } };

function spawn(name: string) {
  return { tool: 'agent_spawn', arguments: { task_name: name, message: 'Go', fork_turns: 'none' } };
}

function situationOf({ messages }: ChatRequest) {
  const said = messages.flatMap(({ role, content }) => (role === 'user' ? content : [])).join('\n');
  return {
    path: /You are (\/root[\w/]*)/.exec(said)?.[1] ?? '',
    answers: said.split('MAIL {"type":"FINAL_ANSWER"').length - 1,
    isFirst: messages.every(({ role }) => role !== 'assistant'),
  };
}

/** The root gives one child task after task. Each figure starts as that reply leaves the model. */
function followUps(count: number, delays: number[]) {
  let sentAt = 0;
  return (body: ChatRequest): MockReply => {
    const { path, answers, isFirst } = situationOf(body);
    if (path !== '/root') {
      if (!isFirst) delays.push(performance.now() - sentAt);
      return { text: 'Done.' };
    }
    if (isFirst) return { toolCalls: [spawn('worker'), WAIT] };
    if (answers > count) return { text: 'Done.' };
    sentAt = performance.now();
    const task = { tool: 'agent_followup_task', arguments: { target: 'worker', message: 'Again' } };
    return { toolCalls: [task, WAIT] };
  };
}

/** The root has `widths[0]` children, and each of those `widths[1]`. */
function tree(widths: number[]) {
  return (body: ChatRequest): MockReply => {
    const { path, answers, isFirst } = situationOf(body);
    const width = widths[path.split('/').length - 2] ?? 0;
    if (answers >= width) return { text: 'Done.' };
    const children = Array.from({ length: isFirst ? width : 0 }, (_, at) => spawn(`n${at}`));
    return { toolCalls: [...children, WAIT] };
  };
}

export const mesh: Scenario = async (rig, report) => {
  const model = await startMockProvider({ record: false });
  rig.atEnd(() => model.close());
  const env = { ...model.env, WAGGLE_MESH_SLOTS: '64', WAGGLE_MAX_STEPS: '100' };
  const side = await rig.startWaggle('Mesh', { env });
  const { driver } = side.stack;
  const run = async (turns: number) => {
    const began = performance.now();
    const events = await driver.events(await driver.send('Go', { swarm: 'MESH' }));
    assert.equal(events.filter(({ status }) => status === 'COMPLETED').length, turns);
    return performance.now() - began;
  };

  const timeFollowUps = async () => {
    const delays: number[] = [];
    const count = rig.size(20);
    model.respondWith(followUps(count, delays));
    await run(count + 2);
    return median(delays);
  };
  await rig.repeat(timeFollowUps, 5);
  report.add("Follow-up to the woken agent's model call, ms", await rig.repeat(timeFollowUps, 3));

  const [branches, leaves] = [rig.size(7), rig.size(8)];
  model.respondWith(tree([branches, leaves]));
  const agents = 1 + branches * (1 + leaves);
  report.add(`A mesh of ${agents} agents, ms`, await rig.repeat(() => run(agents)));
  await side.stop();
};

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMockProvider, type ChatRequest, type MockReply } from '@waggle/testing';
import type { Scenario } from './scenario.js';

/** Each step's seconds, and what it needs. In waves it would take 11 s; its longest path has 6. */
const STEPS: Record<string, [number, ...string[]]> = {
  a: [4],
  b: [1],
  c: [0.5],
  d: [2],
  e: [3.5, 'b'],
  f: [1, 'c'],
  g: [1, 'a'],
  h: [0.5, 'd'],
  i: [3, 'f', 'h'],
  j: [0.5, 'e'],
  k: [0.5, 'i'],
  l: [0.5, 'g', 'j'],
};

function pathTo(id: string): number {
  const [seconds = 0, ...needs] = STEPS[id] ?? [];
  return seconds + Math.max(0, ...needs.map(pathTo));
}

async function play(
  { messages: [system, user] }: ChatRequest,
  msPerSecond: number,
): Promise<MockReply> {
  const [seconds] = STEPS[user?.content.split('\n')[0] ?? ''] ?? [];
  if (seconds) return sleep(seconds * msPerSecond, { text: 'Found.' });
  const steps = Object.entries(STEPS).map(([id, [, ...needs]]) => ({
    ...{ id, needs, question: id },
    tools: ['search_knowledge'],
  }));
  const plans = system?.content.startsWith('You plan');
  return { text: JSON.stringify({ intent: 'survey', missing: [], steps: plans ? steps : [] }) };
}

/** From the message to the report, where only the steps' model calls take time. */
export const research: Scenario = async (rig, report) => {
  const msPerSecond = rig.size(1000);
  const model = await startMockProvider({
    record: false,
    respond: (body) => play(body, msPerSecond),
  });
  rig.atEnd(() => model.close());
  const side = await rig.startWaggle('Research', { env: model.env });
  const { driver } = side.stack;
  const criticalMs = Math.max(...Object.keys(STEPS).map(pathTo)) * msPerSecond;

  const time = async () => {
    const began = performance.now();
    const events = await driver.events(await driver.send('Survey it', { mode: 'RESEARCH' }));
    const completed = events.filter(({ status }) => status === 'COMPLETED');
    assert.equal(completed.length, Object.keys(STEPS).length + 1);
    return ((performance.now() - began) / criticalMs) * 100;
  };
  await time();
  report.add('Research of 12 uneven steps, % of its critical path', await rig.repeat(time));
  await side.stop();
};

import assert from 'node:assert/strict';
import type { MockToolCall, Stack } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

const CALLS = `query ($id: ID!) {
  run(id: $id) { sources { text } steps(first: 50) { items { calls { ok result durationMs } } } }
}`;

interface Trace {
  sources: { text: string }[];
  steps: { items: { calls: { ok: boolean; durationMs: number }[] }[] };
}

/** More of the same call would have the run stopped as a loop. */
const STEPS = 5;

const code = (language: string, text: string) => ({
  tool: 'run_code',
  arguments: { language, code: text },
});

/** Each prints the number of lines in one upload. */
const WORKLOADS: [name: string, call: MockToolCall][] = [
  ['command', { tool: 'run_command', arguments: { command: 'grep -c . lines.txt' } }],
  ['Python', code('python', 'print(len(open("lines.txt").readlines()))')],
  [
    'JavaScript',
    code(
      'javascript',
      'console.log(require("fs").readFileSync("lines.txt", "utf8").match(/\\n/g).length)',
    ),
  ],
];

/** The time of each call of one run as its trace gives it, but for the first, which may be cold. */
export async function timeCalls(
  { driver, client }: Stack,
  call: MockToolCall,
  steps: number,
  text = '100',
) {
  const files = { 'lines.txt': 'A line\n'.repeat(100) };
  const { id, error } = await driver.ask(messageFor({ tokens: 1, steps, call }), { files });
  assert.equal(error, null);
  const { run } = await client.query<{ run: Trace }>(CALLS, { id });
  const calls = run.steps.items.flatMap((step) => step.calls);
  assert.equal(calls.filter(({ ok }) => ok).length, steps, JSON.stringify(calls));
  assert.deepEqual(run.sources, [{ text }]);
  return calls.slice(1).map(({ durationMs }) => durationMs);
}

/** By default, code runs in bubblewrap if `waggle doctor` says so. */
export const sandbox: Scenario = async (rig, report) => {
  const portable = await rig.startWaggle('just-bash', { env: { WAGGLE_SANDBOX: 'just-bash' } });
  const trials = [
    { title: 'by default', stack: (await rig.waggle()).stack, workloads: WORKLOADS },
    { title: 'in just-bash', stack: portable.stack, workloads: WORKLOADS.slice(1) },
  ];
  for (const { title, stack, workloads } of trials) {
    for (const [name, call] of workloads) {
      const rounds = await rig.repeat(() => timeCalls(stack, call, rig.size(STEPS)), 3);
      report.add(`Warm sandboxed ${name} ${title}, ms`, rounds.flat());
    }
  }
};

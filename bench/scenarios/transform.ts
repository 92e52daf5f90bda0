import assert from 'node:assert/strict';
import type { Stack } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

const RESULT = `query ($id: ID!) {
  run(id: $id) { sources { text } steps(first: 5) { items { calls { ok result durationMs } } } }
}`;

interface Result {
  run: {
    sources: { text: string }[];
    steps: { items: { calls: { ok: boolean; result: string; durationMs: number }[] }[] };
  };
}

const ROWS = 'SELECT gene AS id, [a1, a2, a3] AS a, [b1, b2, b3] AS b FROM counts';
const SCRIPT = messageFor({
  tokens: 1,
  steps: 1,
  call: { tool: 'skill_compare-groups', arguments: { rows: ROWS } },
});

function counts(rows: number): string {
  let state = 1;
  const value = () => ((state = (state * 48_271) % 2_147_483_647) % 100_000) / 100;
  const line = (_: unknown, at: number) =>
    [`gene_${at}`, ...Array.from({ length: 6 }, value)].join();
  return ['gene,a1,a2,a3,b1,b2,b3', ...Array.from({ length: rows }, line)].join('\n');
}

/** The call alone: the query, the check, the program and storing what it wrote. */
async function compare({ driver, client }: Stack, rows: number): Promise<number | 'refused'> {
  const files = { 'counts.csv': counts(rows) };
  const id = await driver.send(`Compare the control and treated samples.\n${SCRIPT}`, { files });
  await driver.events(id);
  const { sources, steps } = (await client.query<Result>(RESULT, { id })).run;
  const call = steps.items[0]?.calls[0];
  if (/(?:memory|time) limit/.test(call?.result ?? '')) return 'refused';
  assert.ok(call?.ok, call?.result);
  assert.equal((JSON.parse(sources[0]?.text ?? '') as { tested: number }).tested, rows);
  return call.durationMs;
}

export const transform: Scenario = async (rig, report) => {
  for (const backend of ['auto', 'just-bash']) {
    const side = await rig.startWaggle('transform', { env: { WAGGLE_SANDBOX: backend } });
    await compare(side.stack, 2);
    for (const rows of [200, 20_000, 200_000]) {
      const outcomes = await rig.repeat(() => compare(side.stack, rig.size(rows)));
      const times = outcomes.filter((outcome) => outcome !== 'refused');
      const title = `compare-groups on ${rows} rows, sandbox ${backend}`;
      if (times.length > 0) report.add(`${title}: the call, ms`, times);
      else report.add(`${title}: calls stopped at a sandbox's limit`, [outcomes.length]);
    }
    await side.stop();
  }
};

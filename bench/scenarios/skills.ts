import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, until, type Stack } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

const LIST = 'query ($id: ID!) { skills(workspaceId: $id) { description error } }';
const TRACE = `query ($id: ID!) {
  run(id: $id) { steps(first: 50) { items { request calls { ok durationMs } } } }
}`;

interface Step {
  request: { tools: { function: { name: string } }[] };
  calls: { ok: boolean; durationMs: number }[];
}

const SUBJECTS = ['invoice', 'shipment', 'contract', 'ticket', 'payroll', 'stock', 'lease'];
const LOAD_PATIENCE_MS = 300_000;
const ECHO = "console.log(require('fs').readFileSync(0, 'utf8'));";

/** Each has a schema of its own, and the 500 together are too large for one message. */
function writeSkill(root: string, n: number, mark = ''): void {
  const [name, subject] = [`s${n}`, SUBJECTS[n % SUBJECTS.length]];
  const fields = Array.from({ length: 20 }, (_, at): [string, object] => [
    `field${at}`,
    {
      type: 'string',
      description: `Detail ${at} of the ${subject}, as office ${n} writes it down.`,
    },
  ]);
  const contract = `---
description: Looks up the state of a ${subject} in the records of office${n}.${mark}
trigger: status, history or owner of a ${subject}; 查询记录
execution_mode: deterministic
executor: echo.js
input_schema: input.json
---`;
  const schema = JSON.stringify({ type: 'object', properties: Object.fromEntries(fields) });
  mkdirSync(join(root, name), { recursive: true });
  const files = { 'echo.js': ECHO, 'input.json': schema, [`${name}.md`]: contract };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, name, file), text);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function listed({ client, workspaceId: id }: Stack) {
  type Listed = { skills: { description: string; error: string | null }[] };
  return (await client.query<Listed>(LIST, { id })).skills;
}

async function stepsOf({ client }: Stack, id: string): Promise<Step[]> {
  return (await client.query<{ run: { steps: { items: Step[] } } }>(TRACE, { id })).run.steps.items;
}

/** Times a message about the skill `n`, to the end of its answer. */
async function ask(stack: Stack, n: number, steps = 0) {
  const script = messageFor({ tokens: 1, steps, call: { tool: `skill_s${n}` } });
  const began = performance.now();
  const id = await stack.driver.send(`Who owns this invoice at office${n}?\n${script}`);
  assert.equal((await stack.driver.events(id)).at(-1)?.status, 'COMPLETED');
  return { id, ms: performance.now() - began };
}

export const skills: Scenario = async (rig, report) => {
  for (const count of new Set([0, 500, 5000].map((usual) => rig.size(usual)))) {
    const folder = tempFolder();
    for (let n = 0; n < count; n++) writeSkill(folder, n);
    const side = await rig.startWaggle('skills', { env: { WAGGLE_SKILLS_DIR: folder } });
    const { stack } = side;
    const add = (what: string, values: number[]) => report.add(`${count} skills: ${what}`, values);

    // The first listing may outlast its request, and is then asked for again.
    add('first load, ms', [
      await timed(() => until(() => listed(stack).catch(() => false), LOAD_PATIENCE_MS)),
    ]);
    assert.equal((await listed(stack)).filter(({ error }) => !error).length, count + 5);

    let asked = 0;
    const next = () => ask(stack, asked++ % Math.max(count, 1));
    const [first] = await stepsOf(stack, (await next()).id);
    add('message with a new shortlist, ms', await rig.repeat(async () => (await next()).ms, 30));
    add('request, bytes', [JSON.stringify(first?.request).length]);

    if (count > 0) {
      assert.ok(first?.request.tools.some((tool) => tool.function.name === 'skill_s0'));
      const steps = await stepsOf(stack, (await ask(stack, 0, rig.size(5))).id);
      const calls = steps.flatMap((step) => step.calls);
      assert.ok(calls.length > 1 && calls.every(({ ok }) => ok));
      add(
        'warm call of a script, ms',
        calls.slice(1).map(({ durationMs }) => durationMs),
      );

      const change = async () => {
        const mark = ` Edit ${asked++}.`;
        writeSkill(folder, 0, mark);
        await until(async () =>
          (await listed(stack)).some((each) => each.description.endsWith(mark)),
        );
      };
      add('change on disk until listed, ms', await rig.repeat(() => timed(change), 3));
    }
    await side.stop();
  }
};

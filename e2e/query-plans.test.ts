import { startStack } from '@waggle/testing';
import { HAS_ITS_TURN } from '../libs/runs/src/run.js';

let stack;
beforeAll(async () => {
  stack = await startStack({ processes: [['intake']] });
  await stack.sql('ALTER ROLE CURRENT_USER SET enable_seqscan = off');
});
afterAll(() => stack?.stop());

async function planOf(query) {
  return JSON.stringify(await stack.sql(`EXPLAIN (FORMAT JSON) ${query}`));
}

test("a person's runs are listed from their index", async () => {
  const id = `'00000000-0000-7000-8000-000000000000'`;
  const list = `SELECT id FROM runs
    WHERE workspace_id = ${id} AND person_id = ${id} AND parent_id IS NULL ORDER BY id DESC LIMIT 30`;
  expect(await planOf(list)).toContain('runs_of_person');
});

// On a nearly empty table all indexes cost about the same, and a prepared plan is kept.
test('a claim cannot be planned as a walk through that whole index', async () => {
  await stack.sql('DROP INDEX runs_open_turns, runs_conversation_id_turn_idx');
  expect(await planOf(`SELECT id FROM runs WHERE ${HAS_ITS_TURN}`)).not.toContain('runs_of_person');
});

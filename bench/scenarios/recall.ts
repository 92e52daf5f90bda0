import assert from 'node:assert/strict';
import type { Stack } from '@waggle/testing';
import { proseLines } from '../prose.js';
import type { Scenario } from './scenario.js';

const CREATE = `mutation ($workspaceId: ID!, $text: String!) {
  createMemory(workspaceId: $workspaceId, input: { kind: FACT, text: $text }) { id }
}`;
const SEARCH = `query ($workspaceId: ID!, $query: String!) {
  memoryEntries(workspaceId: $workspaceId, query: $query, first: 10) { items { text } }
}`;

/** Fills the table as the API would, which takes a commit for each entry. */
const FILL = `
  INSERT INTO memory_entries
    (id, workspace_id, shelf, revision, kind, text, done, pinned, deleted, content_hash, author_id, at)
  SELECT gen_random_uuid(), $1, $2 + place / 200, 1, 'fact', text, false, false, false, '', $1, now()
  FROM unnest($3::text[]) WITH ORDINALITY AS given(text, place)`;

const textOf = (number: number) => `${proseLines(2, number).join(' ')} mark${number}`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Common words that most entries match, and the one word that makes this entry the best. */
async function find({ client, workspaceId }: Stack, number: number): Promise<void> {
  const text = textOf(number);
  const query = text.split(' ').slice(-5).join(' ');
  type Found = { memoryEntries: { items: { text: string }[] } };
  const { memoryEntries } = await client.query<Found>(SEARCH, { workspaceId, query });
  assert.ok(memoryEntries.items.some((entry) => entry.text === text));
}

/** The workspace's memory. */
export const recall: Scenario = async (rig, report) => {
  const { stack } = await rig.startWaggle('Memory');
  const { client, workspaceId } = stack;
  let held = 0;
  for (const count of [1000, 10_000]) {
    const shelf = Math.ceil(held / 200) * 2;
    const texts = Array.from({ length: rig.size(count - held) }, () => textOf(held++));
    await stack.sql(FILL, [workspaceId, shelf, texts]);
    const title = `Memory of ${count.toLocaleString('en')} entries`;
    report.add(`${title}: first search, ms`, [await timed(() => find(stack, 0))]);

    let asked = 0;
    const search = () => timed(() => find(stack, (asked++ * 37) % held));
    report.add(`${title}: search, ms`, await rig.repeat(search, 20));
    const addAndFind = async () => {
      await client.query(CREATE, { workspaceId, text: textOf(held) });
      await find(stack, held++);
    };
    report.add(`${title}: add one and find it, ms`, await rig.repeat(() => timed(addAndFind), 10));
  }
};

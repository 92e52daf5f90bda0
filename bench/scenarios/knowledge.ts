import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { terms } from '@waggle/contracts';
import { Driver, startMockProvider, type Stack } from '@waggle/testing';
import { cpuMs } from '../measure/processes.js';
import { percentile } from '../measure/statistics.js';
import { proseLines } from '../prose.js';
import type { Report } from '../report.js';
import type { Rig } from '../rig.js';
import { newWorkspace, search, uploadAndRead, type Place } from '../search/requests.js';
import type { Side } from '../sides/side.js';
import type { Scenario } from './scenario.js';

/** As many as fill a passage. */
const LINES_PER_PASSAGE = 20;
const QUERIES = 100;
const QUERY_WORDS = 5;

/** `originals` are uploaded, too few to be packed, and their rows are then copied. */
const LIBRARIES = [
  { title: '10 files', originals: 1, passages: 10_000, copies: 10 },
  { title: '10,000 files', originals: 25, passages: 10, copies: 400 },
];

const RECALL = `query ($workspaceId: ID!, $query: String!) {
  searchConversations(workspaceId: $workspaceId, query: $query) { items { snippet { text } } }
}`;

const wordsOf = (line: string, count: number) =>
  line
    .split(' ')
    .slice(1, 1 + count)
    .join(' ');

/** Waits for work in the background, until this statement gives no row. */
async function untilNone(stack: Stack, select: string): Promise<void> {
  while ((await stack.sql(select)).length > 0) await sleep(500);
}

/** Of Waggle and its servers together. Unlike time on the clock, other programs add little to it. */
async function cpuOf({ services, servers }: Side, work: () => Promise<void>): Promise<number> {
  const pids = [...services, ...Object.values(servers)];
  const before = cpuMs(pids);
  await work();
  return cpuMs(pids) - before;
}

interface Searching {
  title: string;
  side: Side;
  lines: string[];
  ask: (line: string) => Promise<void>;
}

async function timeSearches(rig: Rig, report: Report, { title, side, lines, ask }: Searching) {
  const count = rig.size(QUERIES);
  const costs: number[] = [];
  const tails = await rig.repeat(async () => {
    const times: number[] = [];
    const cpu = await cpuOf(side, async () => {
      for (let query = 0; query < count; query++) {
        const began = performance.now();
        await ask(lines[(query * 7919) % lines.length] ?? '');
        times.push(performance.now() - began);
      }
    });
    costs.push(cpu / count);
    return percentile(times, 95);
  });
  report.add(`${title}, p95 ms`, tails);
  report.add(`${title}, mean CPU ms`, costs);
}

async function fillLibrary(stack: Stack, { workspaceId }: Place, copies: number): Promise<void> {
  await stack.sql(`
    CREATE TEMPORARY TABLE copies AS SELECT gen_random_uuid() AS id, files.id AS original
      FROM files, generate_series(2, ${copies}) WHERE workspace_id = '${workspaceId}';
    INSERT INTO passages (file_id, workspace_id, start, text)
      SELECT id, workspace_id, start, text FROM copies JOIN passages ON file_id = original;
    INSERT INTO postings (holder_id, workspace_id, bucket, segment, entries)
      SELECT id, workspace_id, bucket, segment, entries FROM copies JOIN postings ON holder_id = original;
    INSERT INTO files (id, workspace_id, person_id, name, bytes, status, char_count, passage_count, term_count, lease_until)
      SELECT copies.id, workspace_id, person_id, name, bytes, status, char_count, passage_count, term_count, NULL
      FROM copies JOIN files ON files.id = original;
    UPDATE files SET library_name = id || '.txt' WHERE workspace_id = '${workspaceId}';
    DROP TABLE copies`);
  await untilNone(
    stack,
    `SELECT FROM files WHERE workspace_id = '${workspaceId}' AND pack_id IS NULL AND passage_count < 256 OFFSET 31 LIMIT 1`,
  );
}

/** Searches of 100,000 passages. The made-up prose has no stop words, so its commonest are in all. */
export const librarySearch: Scenario = async (rig, report) => {
  const model = await startMockProvider();
  rig.atEnd(() => model.close());
  const side = await rig.startWaggle('Waggle, library', { env: model.env });
  const { stack } = side;
  for (const { title, originals, passages, copies } of LIBRARIES) {
    const place = await newWorkspace(stack, title);
    const texts = Array.from({ length: rig.size(originals) }, (_, seed) =>
      proseLines(rig.size(passages) * LINES_PER_PASSAGE, seed),
    );
    for (const lines of texts) await uploadAndRead(place, 'prose.txt', lines.join('\n'));
    const filling = await cpuOf(side, () => fillLibrary(stack, place, rig.size(copies)));
    report.add(`Copying and packing ${title}, CPU ms`, [filling]);
    const [{ count } = {}] = await stack.sql<{ count?: string }>(
      `SELECT sum(passage_count) AS count FROM files WHERE workspace_id = '${place.workspaceId}'`,
    );

    await timeSearches(rig, report, {
      title: `Searching ${count} passages in ${title}`,
      side,
      lines: texts.flat(),
      async ask(line) {
        assert.notEqual((await search(place, wordsOf(line, QUERY_WORDS), 10)).length, 0);
      },
    });

    const driver = new Driver(place.client, place.workspaceId);
    const listing = { toolCalls: [{ tool: 'list_dir', arguments: { path: '/library' } }] };
    const runs = await rig.repeat(async () => {
      model.script(listing, { text: 'Done.' });
      const began = performance.now();
      await driver.events(await driver.send('What is in the library?'));
      assert.match(model.requests.at(-1)?.messages.at(-1)?.content ?? '', /^\/library\/.*\.txt/);
      return performance.now() - began;
    }, 11);
    report.add(`A run that lists a library of ${title}, ms`, runs);
  }
};

/** One person's 100,000 runs, written as rows, each with a line asked and five lines answered. */
export const conversationSearch: Scenario = async (rig, report) => {
  const side = await rig.startWaggle('Waggle, recall');
  const { stack } = side;
  const { client, workspaceId } = stack;
  const count = rig.size(100_000);
  const lines = proseLines(count, 0);
  const anHourAgo = (Date.now() - 3_600_000).toString(16).padStart(12, '0');
  await stack.sql(`
    CREATE TEMPORARY TABLE made AS
      SELECT ('${anHourAgo}70008000' || lpad(to_hex(n), 12, '0'))::uuid AS id, line,
        string_agg(line, ' ') OVER (ORDER BY n ROWS 4 PRECEDING) AS answer,
        '${workspaceId}'::uuid AS workspace, (SELECT id FROM users) AS person
      FROM unnest(string_to_array('${lines.join('|')}', '|')) WITH ORDINALITY AS given (line, n);
    INSERT INTO conversations (id, workspace_id, owner_id, title, last_seq, turns)
      SELECT id, workspace, person, line, 2, 1 FROM made;
    INSERT INTO runs (id, conversation_id, root_id, workspace_id, person_id, turn, kind, agent, status,
        first_seq, last_seq, max_tokens, max_cost)
      SELECT id, id, id, workspace, person, 1, 'chat', '/root', 'COMPLETED', 1, 2, 0, 0 FROM made;
    INSERT INTO events (conversation_id, run_id, seq, version, type, data)
      SELECT id, id, seq, 1, type, json_build_object('text', text)
      FROM made, LATERAL (VALUES (1, 'run.queued', line), (2, 'model.replied', answer)) said (seq, type, text);
    DROP TABLE made`);

  const indexing = await cpuOf(side, () =>
    untilNone(
      stack,
      'SELECT FROM turn_text_marks WHERE run_id < (SELECT id FROM runs ORDER BY id DESC LIMIT 1)',
    ),
  );
  report.add('Indexing 1,000 runs in the background, CPU ms', [(indexing / count) * 1000]);
  await stack.sql('ANALYZE turn_texts');

  for (const words of [1, 3]) {
    await timeSearches(rig, report, {
      title: `Searching ${count} runs for ${words === 1 ? 'a word' : `${words} words`}`,
      side,
      // A few made-up words are English stop words, which find nothing alone.
      lines: lines.filter((line) => terms(wordsOf(line, 1)).length > 0),
      async ask(line) {
        type Found = { searchConversations: { items: unknown[] } };
        const query = wordsOf(line, words);
        const found = await client.query<Found>(RECALL, { workspaceId, query });
        assert.notEqual(found.searchConversations.items.length, 0);
      },
    });
  }
};

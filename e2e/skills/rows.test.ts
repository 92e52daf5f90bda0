import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { until } from '@waggle/testing';
import { filesOf, tablesHolding } from '../library/api.js';
import { writingFiles } from '../runs/outputs.js';
import { call, calls, contents, useScene } from '../runs/scene.js';
import { blocksOf } from './shown.js';
import { contract, scriptSkill, trySkill, uploadSkills } from './skill-files.js';

jest.setTimeout(90_000);

const scene = useScene({
  env: { WAGGLE_SKILL_ROWS: '6000', WAGGLE_SKILL_ROWS_BYTES: '300000' },
  files: { 'stock.csv': 'zone,kg\nfolder,9\n' },
});

const DONE = { text: 'Done.' };
const PARCEL = {
  type: 'object',
  properties: {
    zone: { type: 'string' },
    kg: { type: 'number', exclusiveMinimum: 0, title: 'Weight' },
    count: { type: 'integer', default: 1 },
  },
  required: ['zone', 'kg'],
  additionalProperties: false,
};
const PARCELS = {
  $defs: { PARCEL },
  properties: { parcels: { type: 'array', minItems: 1, items: { $ref: '#/$defs/PARCEL' } } },
  required: ['parcels'],
};
const NUMBERS = { type: 'array', items: { type: 'number' } };
const FORMS = { properties: { values: NUMBERS, grid: { type: 'array', items: NUMBERS } } };
const files = { 'March 24.csv': 'Zone;weight;Count;remark\n7;1,5;;a\n8;2;3;b\n' };
const MARCH = [
  { zone: '7', kg: 1.5, count: 1 },
  { zone: '8', kg: 2, count: 3 },
];

const echo = (name, schema, fields) =>
  scriptSkill(name, 'return input', { input_schema: 'in.json', ...fields }, { 'in.json': schema });
const results = () => contents(scene.model.requests.at(-1), 'tool');
const parcels = (given) => call('skill_parcels', { parcels: given });
const outputOf = ({ sources }) => JSON.parse(sources[0].text);

function using(made, sending = { files }, text = 'Go') {
  scene.model.script(calls(...[made].flat()), DONE);
  return scene.driver.ask(text, sending);
}

async function deleteUpload(name) {
  const [{ id }] = await scene.stack.sql(`SELECT id FROM files WHERE name = '${name}'`);
  await filesOf(scene.stack).delete(id);
}

const erased = (word) => until(async () => (await tablesHolding(scene.stack, word)).length === 0);

beforeAll(() =>
  uploadSkills(scene.stack, {
    ...echo('parcels', PARCELS),
    ...echo('forms', FORMS),
    ...echo('told', PARCELS, { argument_resolver: 'message' }),
    ...scriptSkill(
      'peek',
      `const text = fs.readFileSync(input.path, 'utf8');
       fs.writeFileSync('copy.txt', text);
       return { text, rates: fs.existsSync('/library/rates.txt') };`,
    ),
    'in.json': PARCELS,
    'weigh.md': contract({
      description: 'Weighs',
      execution_mode: 'generated',
      input_schema: 'in.json',
    }),
  }),
);

test('a named table is converted by a query, which is shown and can be cited', async () => {
  const run = await using(parcels('March 24.csv'));
  const sql =
    'SELECT "Zone"::VARCHAR AS "zone", "weight"::DOUBLE AS "kg", "Count" AS "count" FROM "March 24.csv"';
  expect(outputOf(run)).toEqual({ parcels: MARCH });
  expect(run.sources[1]).toMatchObject({
    title: 'March 24.csv',
    text: expect.stringContaining(sql),
  });
  expect(await blocksOf(scene.stack, run)).toMatchObject([
    { steps: [{ label: 'March 24.csv → parcels (2 × 3)', detail: sql }] },
  ]);
  await scene.expectExactTrace(run);
});

test('a query fills lists of numbers and of lists, in its order', async () => {
  const values = 'SELECT weight FROM march_24 ORDER BY 1 DESC; ';
  const run = await using(
    call('skill_forms', { values, grid: 'FROM march_24 SELECT zone, weight -- both' }),
  );
  expect(outputOf(run)).toEqual({
    values: [2, 1.5],
    grid: [
      [7, 1.5],
      [8, 2],
    ],
  });
});

test('a fault names the row, the column and the mend, and nothing is cut', async () => {
  const faults = {
    "SELECT 'a' AS zone, count AS kg FROM march_24":
      /Row 1, column "kg": null must be number.*WHERE "kg" IS NOT NULL/,
    'SELECT zone, remark AS kg FROM march_24':
      /Row 1, column "kg": "a" must be number. TRY_CAST\("kg" AS DOUBLE\)/,
    "SELECT 'a' AS zone, 5500 - range AS kg FROM range(5501)":
      /Row 5501, column "kg": 0 must be > 0/,
    'SELECT zone FROM march_24': /no column "kg".*AS "kg"/,
    'SELECT zone, weight FROM march_24 WHERE false':
      /fewer than 1 items; the query for parcels gave 0/,
    "SELECT 'a' AS zone, 1 AS kg FROM range(6001)": /6001 rows.*WAGGLE_SKILL_ROWS\)/,
    "SELECT repeat('a', 999) AS zone, 1 AS kg FROM range(400)": /WAGGLE_SKILL_ROWS_BYTES/,
    'april.csv': /no table "april.csv"[^]*march_24/,
    "FROM read_csv('stock.csv')": /read_csv\(\) is not allowed/,
  };
  const run = await using(Object.keys(faults).map(parcels));
  expect(results()).toEqual(Object.values(faults).map((fault) => expect.stringMatching(fault)));
  expect(await blocksOf(scene.stack, run)).toEqual([]);
});

test('a trial takes a list, and says that it has no tables', async () => {
  const { output } = await trySkill(scene.stack, 'parcels', { parcels: JSON.stringify(MARCH) });
  expect(JSON.parse(output)).toEqual({ parcels: MARCH });
  expect((await trySkill(scene.stack, 'parcels', { parcels: 'a.csv' })).text).toMatch(/no tables/);
});

test('a skill that takes the message gets the one table that fits, and none is guessed', async () => {
  const told = call('skill_told');
  const unrelated = { ...files, 'people.csv': 'name,age\nAnn,3\n' };
  const first = await using(told, { files: unrelated });
  expect(outputOf(first)).toMatchObject({ message: 'Go', parcels: MARCH });

  const both = { files: { ...files, 'old March 24.csv': 'zone,kg\nold,4\n' } };
  const zoneIn = async (...given) => outputOf(await using(...given)).parcels[0].zone;
  expect(await zoneIn(told, both, 'Use old March 24.csv.')).toBe('old');
  expect(await zoneIn(told, both, 'Use stock.csv.')).toBe('folder');
  expect(await zoneIn(call('skill_told', { parcels: 'march_24' }), both)).toBe('7');
  await using(told, both);
  expect(scene.lastResult()).toMatch(/could come from .*old March 24.csv/);
  await using(told, {});
  expect(scene.lastResult()).toMatch(/ask the user to attach one/);
});

test('the writer of a generated program is not sent the rows', async () => {
  const text =
    '```python\nimport json, sys\nprint(sum(p["kg"] for p in json.load(sys.stdin)["parcels"]))\n```';
  scene.model.script(calls(call('skill_weigh', { parcels: 'stock.csv' })), { text }, DONE);
  expect(outputOf(await scene.driver.ask('Go'))).toBe(9);
  const request = contents(scene.model.requests[1], 'user').at(-1);
  expect(request).toContain('a list of 1 rows');
  expect(request).not.toContain('"folder"');
});

test("results and faults from a library's table are erased with it", async () => {
  await filesOf(scene.stack).publish('far.csv', 'zone,kg\nquokkaland,2\n');
  const wrong = 'SELECT zone, zone AS kg FROM library_far';
  const run = await using([parcels('library_far'), parcels(wrong)], {});
  expect(results()).toEqual(Array(2).fill(expect.stringContaining('quokkaland')));
  await deleteUpload('far.csv');
  await erased('quokkaland');
  expect(await blocksOf(scene.stack, run)).toEqual([{ type: 'DeletedBlock' }]);
});

test('a script sees uploads and the library files that are named, and its output goes with them', async () => {
  await filesOf(scene.stack).publish('rates.txt', 'Rates');
  await filesOf(scene.stack).publish('shared.txt', 'wombatword');
  const peek = (path) => call('skill_peek', { path });
  const shared = await using(peek('/library/shared.txt'), {});
  expect(outputOf(shared)).toEqual({ text: 'wombatword', rates: true });
  const own = await using(peek('own.txt'), { files: { 'own.txt': 'numbatword' } });
  expect(outputOf(own).text).toBe('numbatword');

  await deleteUpload('shared.txt');
  await erased('wombatword');
  expect(await blocksOf(scene.stack, own)).toMatchObject([{ type: 'FileBlock' }]);
  await deleteUpload('own.txt');
  await erased('numbatword');
  await until(async () => (await scene.stack.sql('SELECT id FROM artifacts')).length === 0);
});

test('a scratch folder that holds only a block is erased with the file that the code saw', async () => {
  const block = { type: 'table', columns: ['a'], rows: [[1]] };
  scene.model.script(writingFiles({ 'a.block.json': block, 'b.block.json': {} }), DONE);
  const run = await scene.driver.ask('Go', { files: { 'seen.txt': 'Seen' } });
  expect(scene.lastResult()).toMatch(/b.block.json is not shown.*A chart is like/s);
  expect(await blocksOf(scene.stack, run)).toMatchObject([{ type: 'TableBlock' }]);
  const kept = join(scene.stack.dataDir, 'scratch', run.conversationId, 'a.block.json');
  expect(existsSync(kept)).toBe(true);
  await deleteUpload('seen.txt');
  await until(() => !existsSync(kept));
});

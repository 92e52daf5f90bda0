import { startMockEngine, startMockSite } from '@waggle/testing';
import { filesOf, tablesHolding } from '../library/api.js';
import { call, calls, contents, plan, useScene } from '../runs/scene.js';
import { toolNames } from '../swarm/puppets.js';
import { asked, cast, findingsIn, goalOf, json, step } from './cast.js';

const RANGE = 'Honey bees fly up to 8 km from their hive.';
const NOT_SEARCHED = /The web was not searched for this answer\. (.*)\*/g;
const env = { WAGGLE_SEARCH_RETRIES: '0', WAGGLE_ALLOWED_HOSTS: '127.0.0.1' };
let engine, site;

beforeAll(async () => {
  engine = await startMockEngine('tavily');
  site = await startMockSite({ '/bees': `<title>Bees</title><p>${RANGE}</p>` });
});
const scene = useScene({ env });
beforeEach(() => {
  engine.queries.length = 0;
  engine.respondWith(() => [{ url: `${site.url}/bees`, title: 'Bees', text: 'Bees fly far.' }]);
});
afterAll(() => Promise.all([engine.close(), site.close()]));

const research = (more, text = 'The bees?') =>
  scene.driver.ask(text, { mode: 'RESEARCH', ...more });
const notesOf = ({ answer }) => [...answer.matchAll(NOT_SEARCHED)].map(([, why]) => why);
const verdictsOf = ({ citations }) => citations.map(({ verdict }) => verdict);
const web = step('web', { question: 'How far do bees fly?', tools: ['web_search', 'read_page'] });
const only = (...steps) => ({ plan: () => json({ steps }) });
const lastNumber = (body) => /^\[(\d+)\]/m.exec(contents(body, 'tool').at(-1))?.[1];

/** Searches, opens what it finds, and quotes that. */
function surfer(body) {
  const results = contents(body, 'tool');
  if (results.length === 0) return calls(call('web_search', { queries: ['bee range'] }));
  if (!lastNumber(body)) return { text: 'Far, as I remember.' };
  if (results.length === 1) return calls(call('read_page', { url: `${site.url}/bees` }));
  return { text: `${RANGE} [${lastNumber(body)}]` };
}

describe('with no engine', () => {
  test.each(['AUTO', 'FORCE'])('a report in %s says so', async (search) => {
    cast(scene.model);
    expect(notesOf(await research({ search }))).toEqual([expect.stringMatching(/^No search eng/)]);
  });

  test('it is said once after a hand-over, and not at all in OFF', async () => {
    cast(scene.model, { chat: [calls(call('deep_research', { question: 'All of it' }))] });
    expect(notesOf(await scene.driver.ask('Tell me all', { search: 'FORCE' }))).toHaveLength(1);
    expect(notesOf(await research({ search: 'OFF' }))).toEqual([]);
  });
});

describe('with an engine', () => {
  beforeAll(() =>
    scene.stack.client.query(
      'mutation ($input: SearchEngineInput!, $key: String) { saveSearchEngine(input: $input, apiKey: $key) }',
      { input: { kind: 'tavily', baseUrl: engine.url }, key: engine.key },
    ),
  );

  test.each([
    ['AUTO', 'bee range'],
    ['FORCE', web.question],
  ])('a step in %s searches, and its page is cited', async (search, query) => {
    cast(scene.model, { ...only(web), step: surfer });
    const run = await research({ search });
    expect(engine.queries).toEqual([query]);
    expect(run.answer).toBe(`${RANGE} [2]`);
    expect(verdictsOf(run)).toEqual(['SUPPORTED']);
  });

  test('in OFF no plan gets the web, and no step that tries', async () => {
    const seen = cast(scene.model, { ...only(web), step: surfer });
    await research({ search: 'OFF' });
    expect(asked(seen.plan[1])).toMatch(/forbidden here: web_search, read_page/);
    expect(seen.step.flatMap(toolNames)).not.toContain('web_search');
    expect(engine.queries).toEqual([]);
  });

  test.each(['AUTO', 'FORCE'])('a report in %s says that every search failed', async (search) => {
    engine.respondWith(() => ({ status: 400 }));
    cast(scene.model, { ...only(web), step: surfer });
    expect(notesOf(await research({ search }))).toEqual([expect.stringMatching(/^Every search/)]);
  });

  test('so does an answer whose task searched in vain', async () => {
    engine.respondWith(() => ({ status: 400 }));
    cast(scene.model, {
      chat: [plan({ name: 'look', goal: 'Look it up.' }), { text: 'Far.' }],
      step: surfer,
    });
    expect(notesOf(await scene.driver.ask('How far?'))).toHaveLength(1);
  });

  test('FORCE says so if the person took the search out of the plan', async () => {
    cast(scene.model, only(web));
    const sending = { mode: 'RESEARCH', search: 'FORCE', reviewPlan: true };
    const id = await scene.driver.send('The bees?', sending);
    await scene.driver.when(id, ({ status }) => status === 'WAITING');
    await scene.stack.client.query(
      'mutation ($id: ID!, $steps: [PlannedStepInput!]) { reviewPlan(runId: $id, steps: $steps) { id } }',
      { id, steps: [step('team')] },
    );
    expect(notesOf(await scene.driver.ended(id))).toHaveLength(1);
  });
});

test('steps use tables and skills, and what they read goes with its file', async () => {
  const seen = cast(scene.model, {
    plan(body) {
      const [skill] = /\S*convert.units(?=:)/.exec(asked(body));
      const sum = step('sum', { question: 'Sum', tools: ['query_table'] });
      return json({ steps: [sum, step('miles', { question: '8 km in miles', tools: [skill] })] });
    },
    step(body) {
      const isSum = goalOf(body) === 'Sum';
      if (contents(body, 'tool').length > 0) {
        return { text: `It is ${isSum ? '1,250 kg' : '4.97 miles'} [${lastNumber(body)}].` };
      }
      const skill = toolNames(body).find((name) => /convert/.test(name));
      return calls(
        isSum ? call('query_table', { sql: 'SELECT sum(kg), max(hive) FROM yield' }) : call(skill),
      );
    },
  });
  const files = { 'yield.csv': 'hive,kg\nalder,1000\nzwolle,250\n' };
  const run = await research({ files }, 'What is the yield, and 8 km in miles?');
  expect(findingsIn(seen.write[0])).toHaveLength(2);
  expect(verdictsOf(run)).toEqual(['UNVERIFIED', 'UNVERIFIED']);
  expect(asked(seen.write[0])).toContain('zwolle');

  const [{ id }] = await scene.stack.sql("SELECT id FROM files WHERE name = 'yield.csv'");
  await filesOf(scene.stack).delete(id);
  expect(await tablesHolding(scene.stack, 'zwolle')).toEqual([]);
});

describe('in a small context window', () => {
  const small = useScene({
    provider: { contextTokens: 8000 },
    env: { WAGGLE_MODEL_CONTEXT_TOKENS: '8000' },
  });

  test('long findings and many doubted claims still end in a report', async () => {
    const parts = Array.from({ length: 8 }, (_, at) => step(`s${at}`, { question: 'Look' }));
    const sum = step('sum', { question: 'Sum up', tools: [], needs: parts.map(({ id }) => id) });
    const seen = cast(small.model, {
      ...only(...parts, sum),
      step: () => ({ text: 'The hives stand in the orchard. '.repeat(180) }),
      write: [{ text: 'The hives stand in the old orchard by the mill [9].\n'.repeat(400) }],
      rewrite: [json({ rewrites: [{ id: 1, text: 'Unconfirmed' }] })],
    });
    const run = await small.driver.ask('The hives?', { mode: 'RESEARCH', search: 'OFF' });
    expect(run.tasks.filter(({ status }) => status !== 'COMPLETED')).toEqual([]);
    expect(findingsIn(seen.step.at(-1))).toHaveLength(8);
    expect(run.answer).toMatch(/^Unconfirmed.\nThe hives/);
  });
});

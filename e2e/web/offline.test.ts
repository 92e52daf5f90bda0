import { startMockEngine, startMockSite, startStack } from '@waggle/testing';

const RATE = 8;
let stack, engine, site;

beforeAll(async () => {
  engine = await startMockEngine('tavily', () => [
    {
      url: 'https://bees.test/',
      title: 'Bees',
      text: 'Honey is sweet. Bees fly up to 8 km for food.',
    },
  ]);
  site = await startMockSite({
    '/guide.html':
      '<title>Guide</title><p>A hive needs shade in summer.<p>The queen lays 2,000 eggs a day.',
  });
  const env = { ...engine.env, ...site.env, WAGGLE_SEARCH_RATES: `tavily=${RATE}/3600` };
  stack = await startStack({ env });
}, 180_000);

afterAll(async () => {
  await stack?.stop();
  await Promise.all([engine.close(), site.close()]);
});

test('a question stays here unless the person sends it to the web', async () => {
  for (const text of [
    'How far do bees fly?',
    'May I search the web at work?',
    "Don't search the web for bees",
  ]) {
    expect((await stack.driver.ask(text)).status).toBe('COMPLETED');
  }
  const off = await stack.driver.ask('Search the web for bees', { search: 'OFF' });
  expect(off.answer).toContain('I cannot search the web here');
  expect(engine.queries).toEqual([]);
});

test.each([
  ['How far do bees fly?', 'FORCE', 'How far do bees fly?'],
  ['Please search the web for how far bees fly', 'AUTO', 'how far bees fly'],
  ['上网搜一下 bees fly', 'AUTO', 'bees fly'],
])('quotes the results for "%s"', async (text, search, query) => {
  const { answer } = await stack.driver.ask(text, { search });
  expect(engine.queries.at(-1)).toBe(query);
  expect(answer).toContain('> Bees fly up to 8 km for food. [1]');
});

test('quotes a page that the person gives', async () => {
  const url = `${site.url}/guide.html`;
  const asked = await stack.driver.ask(`How many eggs does the queen lay? See ${url}.`);
  expect(asked.answer).toBe('The best match in Guide:\n\n> The queen lays 2,000 eggs a day. [1]');
  expect((await stack.driver.ask(`Summarise ${url}`)).answer).toContain('> A hive needs shade');
  expect((await stack.driver.ask(url, { search: 'OFF' })).answer).toContain('switched off');
  expect(site.requests).toHaveLength(2);
});

test('an engine of the environment cannot be changed', async () => {
  const save = `mutation ($url: String) { saveSearchEngine(input: { kind: "tavily", baseUrl: $url }, apiKey: "k") }`;
  await expect(stack.client.query(save, { url: engine.url })).rejects.toThrow(
    'comes from the environment',
  );
});

test('replicas share one rate limit', async () => {
  await stack.spawn(['tool-runner']);
  const runs = await Promise.all(
    Array.from({ length: RATE * 2 }, () =>
      stack.driver.ask('How far do bees fly?', { search: 'FORCE' }),
    ),
  );
  expect(engine.queries).toHaveLength(RATE);
  const unsearched = runs.filter(({ answer }) => answer.includes('The web was not searched'));
  expect(unsearched.length).toBeGreaterThanOrEqual(RATE);
});

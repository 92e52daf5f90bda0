import { startMockEngine, testSettings } from '@waggle/testing';
import { checkSearch } from './index.js';

const engines = {};
const check = (env) => checkSearch(testSettings({ WAGGLE_SEARCH_RETRIES: '1', ...env }), []);
const soon = { 'retry-after': '0' };

beforeEach(async () => {
  for (const kind of ['tavily', 'quark', 'searxng']) engines[kind] = await startMockEngine(kind);
});
afterEach(() => Promise.all(Object.values(engines).map((engine) => engine.close())));

test('having no engine is no fault, but naming one that is not set up is', async () => {
  expect(await check({})).toEqual({ ok: true, message: expect.stringContaining('No engine') });
  const named = await check({ WAGGLE_SEARCH_PROVIDERS: 'Quark', ...engines.tavily.env });
  expect(named).toEqual({ ok: false, message: expect.stringContaining('names quark') });
  expect(engines.tavily.queries).toEqual([]);
});

test.each([
  [{ WAGGLE_SEARCH_PROVIDERS: 'bing' }, 'WAGGLE_SEARCH_PROVIDERS must be among tavily'],
  [{ QUARK_SEARCH_API_KEY: 'OS-1' }, 'QUARK_SEARCH_BASE_URL must be set'],
])('refuses the settings %j', (env, message) => expect(check(env)).rejects.toThrow(message));

test('an address may be pasted with its endpoint', async () => {
  expect((await check({ SEARXNG_URL: `${engines.searxng.url}/search/` })).ok).toBe(true);
});

test.each([
  ['tavily', { status: 432, message: 'Over the plan' }, 'plan (HTTP 432: Over the plan)', 1],
  ['tavily', { status: 429, headers: soon }, 'is limiting the rate', 2],
  ['tavily', { status: 429, headers: { 'retry-after': '3600' } }, 'is limiting the rate', 1],
  ['tavily', { status: 500, headers: soon }, 'Tavily failed', 2],
  ['tavily', { status: 302, headers: { location: '/elsewhere' } }, 'is not at this address', 1],
  ['quark', { status: 429, code: 'Throttling.AllocationQuota' }, "the account's quota", 1],
  ['searxng', { status: 403, raw: '<!doctype html>' }, 'add json to search.formats', 1],
  ['searxng', { status: 200, raw: '<html>' }, 'something other than search results', 1],
  [
    'searxng',
    { status: 200, raw: '{"results":[],"unresponsive_engines":[["one","timeout"]]}' },
    'no answer from the engines behind it',
    1,
  ],
])('%s answering %j', async (kind, reply, message, tries) => {
  engines[kind].respondWith(() => reply);
  const outcome = await check(engines[kind].env);
  expect(outcome).toEqual({ ok: false, message: expect.stringContaining(message) });
  expect(engines[kind].queries).toHaveLength(tries);
});

test('a key that an engine echoes is not shown', async () => {
  const { message } = await check({ ...engines.tavily.env, TAVILY_API_KEY: 'tvly-Wr0ngButSecret' });
  expect(message).toContain('did not accept the key (HTTP 401: Unauthorized: invalid key [key])');
});

test('an engine that never answers runs out of time', async () => {
  engines.quark.respondWith(() => new Promise(() => undefined));
  const { message } = await check({ ...engines.quark.env, WAGGLE_SEARCH_TIMEOUT_MS: '200' });
  expect(message).toContain('Quark did not answer within 0.2 s.');
});

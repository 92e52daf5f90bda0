import { DIALECTS, runCli, startMockEngine, startMockProvider } from '@waggle/testing';
import { call, calls, contents, ofType, plan, read, useScene } from '../runs/scene.js';

const KINDS = ['tavily', 'quark', 'searxng'];
const FORCE = { search: 'FORCE' };
const engines = {};
const env = { WAGGLE_SEARCH_RETRIES: '1' };

const SAVE = `mutation ($input: SearchEngineInput!, $key: String) {
  saveSearchEngine(input: $input, apiKey: $key)
}`;
const search = (...queries) => calls(call('web_search', { queries }));
const offered = ({ tools }) => tools.map((tool) => tool.function.name);
const sent = () => KINDS.flatMap((kind) => engines[kind].queries);

function answerWell() {
  for (const kind of KINDS) {
    engines[kind].respondWith(() => [
      { url: `https://${kind}.test/own`, title: `Only ${kind}`, text: `Seen by ${kind}.` },
      { url: `https://bees.test/?utm_source=${kind}`, title: 'Bees', text: 'Bees fly 8 km.' },
    ]);
  }
}

beforeAll(async () => {
  for (const kind of KINDS) engines[kind] = await startMockEngine(kind);
});
const scene = useScene({ env });
const ask = (text, variables) => scene.stack.client.query(text, variables);
const save = (kind, key = engines[kind].key, baseUrl = engines[kind].url) =>
  ask(SAVE, { input: { kind, baseUrl }, key });

beforeEach(() => {
  answerWell();
  for (const kind of KINDS) engines[kind].queries.length = 0;
});
afterAll(() => Promise.all(KINDS.map((kind) => engines[kind].close())));

describe('with no engine', () => {
  test('the tool is in no prompt, and a forced search says why it was not made', async () => {
    scene.model.script({ text: 'Hello.' }, { text: 'From memory: far.' });
    expect((await scene.driver.ask('Hello')).answer).toBe('Hello.');
    expect(offered(scene.model.requests[0])).not.toContain('web_search');

    const run = await scene.driver.ask('How far do bees fly?', FORCE);
    expect(run.status).toBe('COMPLETED');
    expect(run.answer).toMatch(
      /^From memory: far.\n\n\*The web was not searched.*No search engine is set up/,
    );
    expect(scene.lastResult()).toContain('No search engine is set up');
  });
});

describe('an instance admin', () => {
  const TEST = `mutation ($input: SearchEngineInput!, $key: String) {
    testSearchEngineDraft(input: $input, apiKey: $key) { ok message }
  }`;

  test('tests and connects engines, whose keys show nowhere', async () => {
    const input = { kind: 'tavily', baseUrl: engines.tavily.url };
    const wrong = await ask(TEST, { input, key: 'tvly-Wr0ngButSecret' });
    expect(wrong.testSearchEngineDraft.message).toContain('did not accept the key');
    await expect(save('tavily', '')).rejects.toThrow('Tavily needs a key');
    for (const kind of KINDS) await save(kind);
    expect((await ask(TEST, { input })).testSearchEngineDraft.ok).toBe(true);

    const listed = await ask('{ searchEngines { kind inUse hasKey baseUrl } }');
    expect(listed.searchEngines.map(({ inUse }) => inUse)).toEqual([true, true, true]);
    const rows = await scene.stack.sql('SELECT * FROM search_engines');
    const audit = await scene.stack.sql("SELECT * FROM audit_entries WHERE action LIKE 'search%'");
    expect(audit).toHaveLength(3);
    const everything = JSON.stringify([wrong, listed, rows, audit, scene.stack.logs()]);
    for (const key of ['Wr0ngButSecret', engines.tavily.key, engines.quark.key]) {
      expect(everything).not.toContain(key);
    }
  });

  test('cannot send a stored key to another address', async () => {
    const input = { kind: 'tavily', baseUrl: engines.searxng.url };
    await expect(ask(SAVE, { input })).rejects.toThrow('Enter the key again');
    await expect(ask(TEST, { input })).rejects.toThrow('Enter the key again');
  });

  test('sees each engine checked by the doctor', async () => {
    const { stdout } = await runCli(['doctor'], {
      env: { ...scene.stack.env, WAGGLE_PROVIDER: 'offline' },
    });
    expect(stdout).toMatch(/ok +Search +Tavily answered.*Quark answered.*SearXNG answered/);
  });
});

describe('a search', () => {
  test('merges the engines, and streams its sources before the answer', async () => {
    scene.model.script(search('bee range', ' bee  range ', '!!g x'.padEnd(500, 'y')), {
      text: 'Bees fly 8 km [1].',
    });
    const id = await scene.driver.send('How far do bees fly?');
    const types = (await scene.driver.events(id)).map(({ type }) => type);
    expect(types.filter((type) => type === 'SourceFound')).toHaveLength(4);
    expect(types.lastIndexOf('SourceFound')).toBeLessThan(types.indexOf('TextDelta'));

    const { run } = await ask('query ($id: ID!) { run(id: $id) { sources { title url } } }', {
      id,
    });
    expect(run.sources.map(({ title }) => title)).toEqual([
      'Bees',
      ...KINDS.map((kind) => `Only ${kind}`),
    ]);
    expect(run.sources[1].url).toBe('https://tavily.test/own');
    expect(sent()).toHaveLength(6);
    expect(scene.lastResult()).not.toContain('missing');
  });

  test("notes one engine's failure, and tells the person when all fail", async () => {
    engines.tavily.respondWith(() => ({ status: 432, message: `Spent: ${engines.tavily.key}` }));
    scene.model.script(search('bees'), { text: 'Far.' }, search('bees'), { text: 'Far.' });
    const partial = await scene.driver.ask('How far?');
    expect(partial.answer).toBe('Far.');
    expect(scene.lastResult()).toMatch(/found 3 results. Some may be missing: Tavily has reached/);

    for (const kind of ['quark', 'searxng']) engines[kind].respondWith(() => ({ status: 400 }));
    const run = await scene.driver.ask('How far?');
    expect(run.status).toBe('COMPLETED');
    expect(run.answer).toContain(
      'The web was not searched for this answer. Every search engine failed.',
    );
    expect((await scene.driver.export(run.id)) + scene.stack.logs()).not.toContain(
      engines.tavily.key,
    );
  });
});

describe('OFF', () => {
  const noWeb = () => {
    const tools = scene.model.requests.flatMap(offered);
    expect(tools).toContain('read_file');
    expect(tools.filter((name) => /web_search|read_page/.test(name))).toEqual([]);
    expect(sent()).toEqual([]);
  };

  test('holds in tasks, also when a model calls the tool anyway', async () => {
    const task = { name: 'look', goal: 'Look it up.' };
    scene.model.script(plan(task), search('bees'), { text: 'Cannot.' }, { text: 'No.' });
    await scene.driver.ask('How far?', { search: 'OFF' });
    expect(contents(scene.model.requests[2], 'tool')[0]).toContain('switched off for this run');
    noWeb();
  });

  test('holds on retry and in a fork, and not for the next message', async () => {
    scene.model.script({ status: 400, message: 'No.' }, search('bees'), { text: 'No.' });
    const failed = await scene.driver.ask('How far?', { search: 'OFF' });
    const retried = await scene.driver.ended(await scene.driver.retry(failed.id));
    const [step] = await scene.driver.steps(retried.id);
    scene.model.script(search('bees'), { text: 'No.' });
    await scene.driver.ended(await scene.driver.fork({ runId: retried.id, stepId: step.id }));
    noWeb();

    scene.model.script({ text: 'Yes.' });
    await scene.driver.ask('And now?', { conversationId: failed.conversationId });
    expect(offered(scene.model.requests.at(-1))).toContain('web_search');
  });
});

describe('FORCE', () => {
  test('searches before the first model call, and its trace is exact', async () => {
    scene.model.script({ text: 'Bees fly 8 km [1].' });
    const run = await scene.driver.ask('How far\ndo bees fly?', FORCE);
    expect(engines.tavily.queries).toEqual(['How far do bees fly?']);
    expect(scene.model.requests).toHaveLength(1);
    expect(scene.lastResult()).toContain('Bees fly 8 km.');
    expect(ofType(await scene.driver.events(run.id), 'RouteChosen')).toMatchObject([
      { route: 'search' },
    ]);
    await scene.expectExactTrace(run);
  });

  test("leaves earlier turns' sources their numbers", async () => {
    scene.model.script(
      calls(read('team.md')),
      { text: 'Four [1].' },
      { text: '{"query": "bee range"}' },
      { text: 'Bees fly 8 km [2].' },
    );
    const { conversationId } = await scene.driver.ask('How many keepers?');
    const run = await scene.driver.ask('How far?', { conversationId, ...FORCE });
    expect(run.sources.slice(0, 2)).toMatchObject([
      { number: 1, title: 'team.md', carried: true },
      { number: 2, title: 'Bees' },
    ]);
  });

  test('makes a follow-up whole, and sends it as it stands if that fails', async () => {
    const worded = { text: '{"query": "honey price 2020"}' };
    const [answer, refusal] = [{ text: 'Dear.' }, { status: 400, message: 'No.' }];
    scene.model.script(answer, worded, answer, refusal, answer);
    const first = await scene.driver.ask('What did honey cost in 2019?');
    const sending = { conversationId: first.conversationId, ...FORCE };
    const second = await scene.driver.ask('and in 2020?', sending);
    await scene.expectExactTrace(first, second);
    expect(contents(scene.model.requests[1], 'user')[0]).toMatch(/2019[^]*Dear[^]*and in 2020/);
    expect((await scene.driver.ask('Wax?', sending)).answer).toBe('Dear.');
    expect(engines.tavily.queries).toEqual(['honey price 2020', 'Wax?']);
  });

  test('a fork searches again only for a new message', async () => {
    scene.model.respondWith(() => ({ text: 'Far.' }));
    const { id: runId } = await scene.driver.ask('How far?', FORCE);
    const stepId = (await scene.driver.steps(runId)).at(-1).id;
    await scene.driver.ended(await scene.driver.fork({ runId, stepId }));
    await scene.driver.ended(await scene.driver.fork({ runId, stepId, text: 'How high?' }));
    expect(engines.tavily.queries).toEqual(['How far?', 'How high?']);
  });

  test('is there in the terminal', async () => {
    scene.model.respondWith(() => ({ text: 'Bees fly 8 km [1].' }));
    const env = { WAGGLE_URL: scene.stack.url, WAGGLE_TOKEN: scene.stack.token };
    const input = 'One?\n/search force\nTwo?\n/search off\nThree?\n';
    const { stdout } = await runCli(['chat'], { env, input });
    expect(engines.tavily.queries).toEqual(['Two?']);
    expect(stdout).toContain('[1] Bees, https://bees.test/');
    await runCli(['ask', '--search', 'force', 'Four?'], { env });
    expect(engines.tavily.queries).toEqual(['Two?', 'Four?']);
  });

  describe('with one model call allowed', () => {
    scene.useRouter({ WAGGLE_MAX_STEPS: '1' });
    test('still gets its answer', async () => {
      scene.model.script({ text: 'Far.' });
      expect((await scene.driver.ask('How far?', FORCE)).answer).toMatch(/^Far./);
    });
  });
});

describe('on every provider', () => {
  scene.useRouter({});
  beforeAll(() => ask('mutation { removeSearchEngine(kind: "quark") }'));

  test.each(Object.keys(DIALECTS))('%s takes FORCE and OFF', async (dialect) => {
    const model = await startMockProvider({ dialect, respond: () => ({ text: 'Far [1].' }) });
    try {
      const { addProvider } = await ask(
        `mutation ($input: ProviderInput!, $key: String, $model: ModelInput) {
          addProvider(input: $input, apiKey: $key, model: $model) { models { id } }
        }`,
        {
          input: { name: dialect, kind: dialect, baseUrl: model.url },
          key: model.env.OPENAI_API_KEY,
          model: { name: DIALECTS[dialect].model, contextTokens: 32_000 },
        },
      );
      await ask(
        'mutation ($id: String) { chooseModel(purpose: DEFAULT, model: $id) { model } }',
        addProvider.models[0],
      );

      model.script({ thinking: 'More.', ...search('wasps') });
      const first = await scene.driver.ask('Bees?', FORCE);
      const { conversationId } = first;
      const second = await scene.driver.ask('Ants?', { conversationId, ...FORCE });
      const third = await scene.driver.ask('Moths?', { conversationId, search: 'OFF' });
      expect([first, second, third].map(({ answer }) => answer)).toEqual(Array(3).fill('Far [1].'));
      expect(engines.tavily.queries).toEqual(['Bees?', 'wasps', 'Ants?']);
      expect(offered(model.requests.at(-1))).not.toContain('web_search');
      expect(model.refusals).toEqual([]);
    } finally {
      await model.close();
    }
  });
});

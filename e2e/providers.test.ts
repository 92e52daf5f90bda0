import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { runCli, startMockProvider, startStack, textOf, until } from '@waggle/testing';

const KEYS = {
  first: 'sk-Fq81zLw0Tn5vXb3cJm7d',
  second: 'sk-Se62yKu9Rp4hWa1gNo8f',
  wrong: 'sk-Wr35xHt7Qi2jVc6eMl0b',
  environment: 'sk-En49wGs8Po1kUd5aLr3z',
  header: 'hd-Cu17vFr6Oy3mTe9iKs2x',
};
const PROVIDER = `id name kind baseUrl hasKey keyUnreadable fromEnvironment
  models { id name contextTokens maxOutputTokens inputPrice cachedInputPrice outputPrice fallback }`;
const BAD_INPUT = { code: 'BAD_USER_INPUT' };
const WORKERS = ['router', 'tool-runner', 'intake'];

let stack, first, second, workers;
/** Every reply and error of the API, to be searched for keys. */
const seen = [];

beforeAll(async () => {
  first = await startMockProvider({ apiKey: KEYS.first });
  second = await startMockProvider({ apiKey: KEYS.second, dialect: 'deepseek' });
  stack = await startStack({
    processes: [['gateway'], WORKERS],
    env: {
      // So long that only the news of a change can make it apply.
      WAGGLE_MODEL_CACHE_MS: '3600000',
      WAGGLE_MODEL_ATTEMPTS: '2',
      WAGGLE_MODEL_BACKOFF_MS: '1',
      WAGGLE_LEASE_MS: '4000',
      WAGGLE_LOG_LEVEL: 'debug',
    },
  });
  workers = stack.processes[1];
  const query = stack.client.query.bind(stack.client);
  stack.client.query = (...given) => {
    const reply = query(...given);
    reply.then(
      (data) => seen.push(data),
      (error) => seen.push(error.message),
    );
    return reply;
  };
}, 180_000);

afterAll(async () => {
  await stack?.stop();
  await Promise.all([first?.close(), second?.close()]);
});

/** Calls one mutation, with arguments of these types. */
function mutation(name, types, fields = '') {
  const declared = Object.entries(types).map(([key, type]) => `$${key}: ${type}`);
  const passed = Object.keys(types).map((key) => `${key}: $${key}`);
  const text = `mutation (${declared}) { ${name}(${passed}) ${fields && `{ ${fields} }`} }`;
  return async (variables, client = stack.client) => (await client.query(text, variables))[name];
}

const keyed = { input: 'ProviderInput!', apiKey: 'String' };
const ofProvider = { providerId: 'ID!', input: 'ModelInput!' };
const addProvider = mutation('addProvider', { ...keyed, model: 'ModelInput' }, PROVIDER);
const updateProvider = mutation('updateProvider', { ...keyed, id: 'ID!' }, PROVIDER);
const removeProvider = mutation('removeProvider', { id: 'ID!' });
const testProvider = mutation(
  'testProvider',
  { ...keyed, id: 'ID', model: 'String!' },
  'ok message',
);
const addModel = mutation('addModel', ofProvider, 'id');
const updateModel = mutation('updateModel', ofProvider, 'id');
const removeModel = mutation('removeModel', { id: 'String!' });
const testModel = mutation('testModel', { id: 'String!' }, 'ok message');
const choose = mutation('chooseModel', { purpose: 'ModelPurpose!', model: 'String' }, 'model');

const providers = async () => (await stack.client.query(`{ providers { ${PROVIDER} } }`)).providers;
const office = (change) => ({
  name: 'Office GPU',
  kind: 'compatible',
  baseUrl: first.url,
  ...change,
});
const spare = () => ({ name: 'Spare', kind: 'deepseek', baseUrl: second.url });
const ask = (text = 'Hello', options) => stack.driver.ask(text, options);

async function forkWith(model, run) {
  const [step] = await stack.driver.steps(run.id);
  return stack.driver.fork({ runId: run.id, stepId: step.id, model });
}

describe('connecting a model', () => {
  test('the test button works before saving, and stores nothing', async () => {
    first.script({ text: 'OK' });
    const draft = { input: office(), model: 'main' };
    expect(await testProvider({ ...draft, apiKey: KEYS.first })).toEqual({
      ok: true,
      message: 'main answered.',
    });
    expect(await testProvider({ ...draft, apiKey: KEYS.wrong })).toEqual({
      ok: false,
      message: expect.stringMatching(/^Office GPU did not accept the key.*\[key\].*> Providers\.$/),
    });
    expect(first.requests).toHaveLength(2);
    expect(await providers()).toEqual([]);
  });

  test('the next message uses it, with its limits and prices', async () => {
    expect((await stack.driver.steps((await ask()).id))[0].model).toBe('offline');
    const added = await addProvider({
      input: office({ baseUrl: ` ${first.url}/ ` }),
      apiKey: `\u200b${KEYS.first}\n`,
      model: { name: 'main', contextTokens: 16_000, inputPrice: 0.27, outputPrice: 2 },
    });
    expect(added).toMatchObject({ id: 'office-gpu', baseUrl: first.url, hasKey: true });
    expect(added.models).toMatchObject([{ id: 'office-gpu::main', cachedInputPrice: 0.27 }]);

    first.script({ text: 'Hi.', usage: { inputTokens: 100, outputTokens: 10 } });
    expect(await ask()).toMatchObject({ answer: 'Hi.', usage: { cost: 0.000047 } });
    expect(first.requests.at(-1)).toMatchObject({ model: 'main', max_tokens: 4000 });
  });

  test('fast and code follow the default until they are chosen', async () => {
    await addProvider({ input: spare(), apiKey: KEYS.second, model: { name: 'deepseek-flash' } });
    const [main, flash] = [{ model: 'office-gpu::main' }, { model: 'spare::deepseek-flash' }];
    expect(await choose({ purpose: 'FAST', ...flash })).toEqual([main, flash, main]);
    expect(await choose({ purpose: 'FAST' })).toEqual([main, main, main]);
    await expect(choose({ purpose: 'CODE', model: 'main' })).rejects.toMatchObject(BAD_INPUT);
  });

  test('a member gets names and labels, and nothing else', async () => {
    const { client } = await stack.join();
    expect((await client.query('{ models { id label } }')).models).toEqual([
      { id: 'office-gpu::main', label: 'main (Office GPU)' },
      { id: 'spare::deepseek-flash', label: 'deepseek-flash (Spare)' },
    ]);
    const forbidden = { code: 'FORBIDDEN' };
    await expect(client.query('{ providers { id } }')).rejects.toMatchObject(forbidden);
    await expect(testModel({ id: 'office-gpu::main' }, client)).rejects.toMatchObject(forbidden);
    await expect(removeProvider({ id: 'spare' }, client)).rejects.toMatchObject(forbidden);
  });

  test.each([
    [{ name: ' ' }, {}, 'name has 1 to 100'],
    [{ name: 'office gpu' }, {}, 'already a provider'],
    [{ kind: 'constructor' }, {}, 'kind must be one of'],
    [{ baseUrl: 'localhost:8000' }, {}, 'must start with https://'],
    [{ baseUrl: `http://127.0.0.1/v1?key=${KEYS.wrong}` }, {}, 'no password or query'],
    [{ baseUrl: 'http://127.0.0.1/v1/chat/completions' }, {}, 'must end before'],
    [{ kind: 'openai', baseUrl: null }, {}, 'OpenAI needs a key'],
    [{}, { name: 'two words' }, 'no spaces'],
    [{}, { contextTokens: 1000, maxOutputTokens: 1000 }, 'below the context size'],
    [{}, { inputPrice: 1 }, 'both the input and the output price'],
    [{}, { inputPrice: -1, outputPrice: 1 }, 'from 0 to'],
    [{}, { fallback: 'spare::none' }, 'There is no model'],
    [{}, { fallback: 'new::m' }, 'its own fallback'],
  ])('%j with the model %j is refused whole', async (provider, model, message) => {
    const input = office({ name: 'New', ...provider });
    await expect(addProvider({ input, model: { name: 'm', ...model } })).rejects.toThrow(message);
    expect(await providers()).toHaveLength(2);
  });

  test('of two admins who add the same model at once, one is told', async () => {
    const add = () => addModel({ providerId: 'spare', input: { name: 'deepseek-v4-pro' } });
    const outcomes = await Promise.allSettled([add(), add()]);
    expect(outcomes.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['CONFLICT']);
  });

  test('a fork can name it, and fails clearly once it is removed', async () => {
    first.script({ text: 'One.' });
    second.script({ text: 'Two.' });
    const run = await ask();
    const forked = await stack.driver.ended(await forkWith('spare::deepseek-v4-pro', run));
    expect(forked.answer).toBe('Two.');

    await removeModel({ id: 'spare::deepseek-v4-pro' });
    await expect(forkWith('spare::deepseek-v4-pro', run)).rejects.toMatchObject(BAD_INPUT);
    expect(await stack.driver.ended(await forkWith(undefined, forked))).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('"spare::deepseek-v4-pro" has been removed'),
    });
  });

  test('doctor tries the stored default', async () => {
    first.script({ status: 404, message: 'No such model' });
    const { code, stdout } = await runCli(['doctor'], { env: stack.env });
    expect(stdout).toMatch(/^FAULT +Model +office-gpu::main: .*> Providers\.$/m);
    expect(code).toBe(1);
  });
});

describe('a stored key', () => {
  const id = 'office-gpu';
  const headers = [];
  const elsewhere = createServer((request, response) => {
    headers.push(request.headers);
    response.writeHead(401).end();
  });
  let baseUrl;
  beforeAll(async () => {
    await once(elsewhere.listen(0, '127.0.0.1'), 'listening');
    baseUrl = `http://127.0.0.1:${elsewhere.address().port}/v1`;
  });
  afterAll(() => void elsewhere.close());

  test('stays through a change of name', async () => {
    await updateProvider({ id, input: office({ name: 'Lab' }) });
    first.script({ text: 'OK' }, { text: 'OK' });
    expect((await testModel({ id: 'office-gpu::main' })).ok).toBe(true);
    expect((await testProvider({ id, input: office(), model: 'other' })).ok).toBe(true);
  });

  test('never reaches a changed address', async () => {
    for (const input of [office({ baseUrl }), office({ kind: 'vllm' })]) {
      await expect(updateProvider({ id, input })).rejects.toThrow('Enter the key again');
      await expect(testProvider({ id, input, model: 'm' })).rejects.toThrow('Enter the key again');
    }

    // Not even if the address is changed in the database.
    await stack.sql('UPDATE providers SET base_url = $1 WHERE id = $2', [baseUrl, id]);
    await choose({ purpose: 'CODE' });
    expect((await ask()).error).toContain('cannot be decrypted');
    expect(headers).toEqual([]);

    await updateProvider({ id, input: office({ baseUrl }), apiKey: KEYS.wrong });
    await ask();
    await updateProvider({ id, input: office({ baseUrl }), apiKey: '' });
    await ask();
    expect(headers.map((each) => each.authorization)).toEqual([`Bearer ${KEYS.wrong}`, undefined]);
    await updateProvider({ id, input: office(), apiKey: KEYS.first });
  });

  test("must be entered again once the instance's key is lost", async () => {
    rmSync(join(stack.dataDir, 'secret.key'));
    await choose({ purpose: 'CODE', model: 'office-gpu::main' });
    expect((await providers()).map((each) => each.keyUnreadable)).toEqual([true, true]);
    expect((await ask()).error).toMatch(/^The key of Office GPU .* Enter it again/);

    await updateProvider({ id, input: office(), apiKey: KEYS.first });
    await updateProvider({ id: 'spare', input: spare(), apiKey: KEYS.second });
    first.script({ text: 'Back.' });
    expect((await ask()).answer).toBe('Back.');
  });

  describe("beside the environment's provider", () => {
    let own;
    beforeAll(async () => {
      own = await startMockProvider({ apiKey: KEYS.environment });
      await workers.stop();
      const env = { ...own.env, OPENAI_CUSTOM_HEADERS: `x-api-key: ${KEYS.header}` };
      workers = await stack.spawn(WORKERS, env);
    }, 120_000);
    afterAll(() => own.close());

    test('which only the router knows, is read-only, and takes plain names', async () => {
      const [listed] = await providers();
      expect(listed).toMatchObject({ fromEnvironment: true, hasKey: true, baseUrl: own.url });
      const moved = { id: listed.id, input: office({ baseUrl }) };
      const conflict = { code: 'CONFLICT' };
      await expect(updateProvider(moved)).rejects.toMatchObject(conflict);
      await expect(testProvider({ ...moved, model: 'm' })).rejects.toMatchObject(conflict);

      first.script({ text: 'Still the default.' });
      own.script({ text: 'Plain.' }, { status: 401 });
      const forked = await stack.driver.ended(await forkWith('qwen3:8b', await ask()));
      expect(forked.answer).toBe('Plain.');
      expect(own.requests).toMatchObject([{ model: 'qwen3:8b' }]);
      expect((await testModel({ id: 'mock' })).message).toContain('Check OPENAI_API_KEY.');
    });

    test('whose key and headers go to no other', async () => {
      headers.length = 0;
      await testProvider({ input: office({ baseUrl }), model: 'm' });
      expect(headers).toHaveLength(1);
      expect(Object.keys(headers[0])).not.toContain('authorization');
      expect(Object.keys(headers[0])).not.toContain('x-api-key');
    });
  });
});

describe('a fallback', () => {
  const broke = { status: 402, message: 'Insufficient balance' };
  const both = () => [first.requests.length, second.requests.length];
  beforeAll(async () => {
    await updateModel({
      providerId: 'office-gpu',
      input: { name: 'main', inputPrice: 1, outputPrice: 1, fallback: 'spare::deepseek-flash' },
    });
    const prices = { inputPrice: 3, outputPrice: 5 };
    await updateModel({
      providerId: 'spare',
      input: {
        name: 'deepseek-flash',
        contextTokens: 8000,
        ...prices,
        fallback: 'office-gpu::main',
      },
    });
  });
  beforeEach(() => {
    first.requests.length = 0;
    second.requests.length = 0;
  });

  test('takes over when the attempts are used up, with its own window and prices', async () => {
    const usage = { inputTokens: 100, outputTokens: 10 };
    first.script({ toolCalls: [{ tool: 'current_time' }], usage }, { status: 503 });
    first.script({ text: 'It is', cut: true });
    second.script({ status: 503 }, { text: 'It is late.', usage });
    const run = await ask();
    expect(run).toMatchObject({ status: 'COMPLETED', answer: 'It is late.' });
    expect(second.requests.at(-1).max_tokens).toBe(2000);

    const steps = await stack.driver.steps(run.id);
    const [main, flash] = ['office-gpu::main', 'spare::deepseek-flash'];
    expect(steps.map(({ model }) => model)).toEqual([main, main, main, flash, flash]);
    expect(steps.map(({ request }) => request)).toEqual([...first.requests, ...second.requests]);
    expect([steps[0].usage.cost, steps[4].usage.cost]).toEqual([0.00011, 0.00035]);
    expect(textOf(await stack.driver.events(run.id))).toBe('It is late.');

    const shown = await stack.client.query(
      `query ($id: ID!) { run(id: $id) {
        steps { items { fallback } }
        events { items { ... on ModelSwitched { from to } } }
      } }`,
      { id: run.id },
    );
    expect(shown.run.steps.items.map((step) => step.fallback)).toEqual([
      null,
      null,
      flash,
      null,
      null,
    ]);
    expect(shown.run.events.items.filter(({ to }) => to)).toEqual([{ from: main, to: flash }]);

    first.script({ text: 'Mine again.' });
    expect((await ask('More', { conversationId: run.conversationId })).answer).toBe('Mine again.');
  });

  test('is tried once, though it names the first model as its own', async () => {
    first.script(broke);
    second.script(broke);
    expect((await ask()).error).toMatch(/^The fallback .* failed too\. Spare .* no credit/);
    expect(both()).toEqual([1, 1]);
  });

  test('is not for an overflow or a cancel', async () => {
    first.script({ status: 400, message: 'maximum context length is 300 tokens' });
    expect((await ask()).error).toMatch(/does not fit.*> Providers/);

    first.script({ text: 'Wait', stall: true });
    const id = await stack.driver.send('Hello');
    await until(() => first.requests.length === 2);
    await stack.driver.cancel(id);
    expect((await stack.driver.ended(id)).status).toBe('CANCELLED');
    expect(both()).toEqual([2, 0]);
  });

  test('holds through a crash', async () => {
    first.script(broke);
    second.script({ text: 'Half', stall: true }, { text: 'Whole.' });
    const id = await stack.driver.send('Hello');
    await until(() => second.requests.length === 1);
    await workers.stop('SIGKILL');
    workers = await stack.spawn(WORKERS);
    expect((await stack.driver.ended(id)).answer).toBe('Whole.');
    expect(both()).toEqual([1, 2]);
  }, 120_000);
});

test('the default is removed last, and then the offline model is back', async () => {
  await expect(removeProvider({ id: 'office-gpu' })).rejects.toThrow('Choose another default');
  await removeProvider({ id: 'spare' });
  expect(await providers()).toMatchObject([{ models: [{ fallback: null }] }]);
  await removeProvider({ id: 'office-gpu' });
  expect((await stack.driver.steps((await ask()).id))[0].model).toBe('offline');
});

test('changes are audited, and no part of a key is in any table, reply or log', async () => {
  await addProvider({ input: office(), apiKey: KEYS.first });
  const faulty = { input: { name: 'No kind' }, apiKey: KEYS.wrong };
  await expect(addProvider(faulty)).rejects.toMatchObject(BAD_INPUT);
  const spaced = { input: office({ name: 'Other' }), apiKey: `Bearer ${KEYS.wrong}` };
  await expect(addProvider(spaced)).rejects.toThrow('Paste the key alone');

  const audited = await stack.sql(
    `SELECT DISTINCT action FROM audit_entries WHERE actor = 'admin' AND action ~ '^(provider|model)'`,
  );
  expect(audited.map(({ action }) => action).sort()).toEqual([
    ...['added', 'changed', 'chosen', 'removed'].map((verb) => `model.${verb}`),
    ...['added', 'changed', 'removed'].map((verb) => `provider.${verb}`),
  ]);

  const tables = await stack.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const dump = [];
  for (const { tablename } of tables)
    dump.push(await stack.sql(`SELECT t::text FROM "${tablename}" t`));
  const everything = JSON.stringify([dump, seen]) + stack.logs();
  expect(everything).toContain('did not accept the key');
  const parts = Object.values(KEYS).flatMap((key) => [key.slice(0, 8), key.slice(-8)]);
  expect(parts.filter((part) => everything.includes(part))).toEqual([]);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { parseSettings, Secrets } from '@waggle/platform';
import { DIALECTS, startMockProvider, until } from '@waggle/testing';
import { checkModels, wireRequest } from '../index.js';
import { ModelPool } from '../model-pool.js';

const parameters = { type: 'object', properties: { path: { type: 'string' } } };
const tools = ['read_file', 'mcp:files/search.all'].map((name) => ({
  name,
  description: 'A tool.',
  parameters,
}));
const question = { role: 'user', text: 'What does it say?' };
const base = { system: 'Help.', messages: [question], tools, maxOutputTokens: 100 };
const dialects = Object.keys(DIALECTS);

const opened = [];
afterEach(async () => {
  for (const close of opened.splice(0).reverse()) await close();
});

async function setUp(options = {}, env = {}) {
  const mock = await startMockProvider(options);
  opened.push(() => mock.close());
  const settings = parseSettings({ ...mock.env, ...env });
  const models = new ModelPool(settings, new Secrets(settings));
  opened.push(() => models.close());
  const heard = { text: [], thinking: [] };
  const listener = {
    onText: (piece) => heard.text.push(piece),
    onThinking: (piece) => heard.thinking.push(piece),
  };
  function call(reply, request = {}, signal = new AbortController().signal) {
    if (reply) mock.script(reply);
    return models.get().call({ ...base, ...request }, listener, signal);
  }
  const failure = (...given) =>
    call(...given).then(
      (reply) => Promise.reject(new Error(`No failure: ${JSON.stringify(reply)}`)),
      (error) => ({ kind: error.kind, message: error.message, ...error.details }),
    );
  return { mock, models, heard, call, failure };
}

const resultsFor = ({ toolCalls }) =>
  toolCalls.map(({ id, tool }) => ({ role: 'tool', callId: id, tool, ok: true, text: 'Done.' }));

function stream(...chunks) {
  const lines = chunks.map((chunk) =>
    typeof chunk === 'string' ? chunk : `data: ${JSON.stringify(chunk)}`,
  );
  return { headers: { 'content-type': 'text/event-stream' }, raw: `${lines.join('\n\n')}\n\n` };
}
const delta = (fields, reason = null) => ({ choices: [{ delta: fields, finish_reason: reason }] });

describe.each(dialects)('%s', (dialect) => {
  test('streams thinking apart from the answer, and reports usage', async () => {
    const { call, heard, mock, models } = await setUp({ dialect });
    const usage = { inputTokens: 50, outputTokens: 9, cachedTokens: 32, reasoningTokens: 3 };
    const reply = await call({ thinking: 'Let me see.', text: 'It says 你好 🐝.', usage });

    expect(reply).toMatchObject({ text: 'It says 你好 🐝.', finish: 'stop', usage });
    expect(reply.thinking).toBe(DIALECTS[dialect].thinking && 'Let me see.');
    expect(heard.text).toEqual(['It', ' says', ' 你好', ' 🐝.']);
    expect(heard.thinking.join('')).toBe(reply.thinking ?? '');
    expect(mock.requests).toEqual([wireRequest(models.get().info, base)]);
  });

  test('takes its own parallel calls back, a malformed one too', async () => {
    const { call, mock } = await setUp({ dialect });
    const oddName = wireRequest({ provider: dialect, name: 'm' }, base).tools[1].function.name;
    const first = await call({
      thinking: 'Look first.',
      toolCalls: [
        { tool: 'read_file', arguments: { path: 'a.md' } },
        { tool: oddName, arguments: '{"path": ' },
        { tool: 'read_file', arguments: '' },
      ],
    });
    expect(first.toolCalls.map((each) => [each.tool, each.arguments])).toEqual([
      ['read_file', '{"path":"a.md"}'],
      ['mcp:files/search.all', '{"path": '],
      ['read_file', '{}'],
    ]);

    const stored = JSON.parse(JSON.stringify({ role: 'assistant', ...first }));
    await call({ text: 'Read.' }, { messages: [question, stored, ...resultsFor(first)] });
    const replayed = JSON.stringify(mock.requests[1].messages[2]);
    const signed = ['gemini', 'openrouter'].includes(dialect);
    expect(replayed.includes('c2lnbmVkIHRob3VnaHQ=')).toBe(signed);
    const thinks = DIALECTS[dialect].thinking !== undefined;
    expect(replayed.includes('Look first.')).toBe(thinks);
  });

  test('takes an untidy history from another provider', async () => {
    const { call, mock } = await setUp({ dialect });
    const extra = { provider: 'other', extraContent: 'foreign', reasoningDetails: ['foreign'] };
    const toolCalls = [{ id: 'a', tool: 'made up!', arguments: '{}', extra }];
    const messages = [
      question,
      { role: 'assistant', text: '' },
      { role: 'user', text: 'Half an emoji: \ud83d' },
      { role: 'assistant', text: 'One.' },
      { role: 'assistant', text: 'Two.', toolCalls, extra },
      { role: 'tool', callId: 'a', tool: 'made up!', ok: true, text: '' },
    ];
    await call({ text: 'Fine.' }, { messages });
    expect(mock.requests[0].messages.map(({ content }) => content)).toEqual([
      'Help.',
      'What does it say?\n\nHalf an emoji: \uFFFD',
      'One.\n\nTwo.',
      '',
    ]);
    expect(JSON.stringify(mock.requests)).not.toContain('foreign');
  });

  test('is held to the output limit, and kept from tools when it must answer', async () => {
    const { call, mock } = await setUp({ dialect });
    const reply = await call(
      { text: 'word '.repeat(99) },
      { maxOutputTokens: 5, answerOnly: true },
    );
    expect(reply).toMatchObject({ text: 'word '.repeat(4), finish: 'length' });
    const { tools: offered, tool_choice: choice } = mock.requests[0];
    expect([offered?.length, choice]).toEqual(
      dialect === 'ollama' ? [undefined, undefined] : [2, 'none'],
    );
  });

  test('a wrong key is permanent, and no part of it is repeated', async () => {
    const { failure } = await setUp({ dialect }, { OPENAI_API_KEY: 'sk-Wr0ngKeyAbcdefgh9876' });
    const error = await failure();
    expect(error).toMatchObject({ kind: 'permanent', accepted: false });
    expect(error.message).toMatch(/Incorrect API key provided: \[key\].*Check OPENAI_API_KEY/);
    expect(error.message).not.toMatch(/Wr0n|9876/);
  });
});

test.each(dialects.filter((name) => name !== 'ollama'))('%s: overflow', async (dialect) => {
  const { failure } = await setUp({ dialect, contextTokens: 300 });
  const messages = [{ role: 'user', text: 'long '.repeat(500) }];
  expect(await failure(undefined, { messages })).toMatchObject({
    kind: 'overflow',
    contextTokens: 300,
    accepted: false,
  });
});

describe('failures', () => {
  test.each([
    [{ status: 400 }, 'permanent', /refused the request/],
    [{ status: 402 }, 'permanent', /no credit/],
    [{ status: 403, message: 'Flagged' }, 'permanent', /HTTP 403: Flagged/],
    [{ status: 404 }, 'permanent', /WAGGLE_MODEL/],
    [{ status: 422 }, 'permanent', /refused/],
    [{ status: 429, code: 'insufficient_quota' }, 'permanent', /no credit/],
    [{ status: 400, code: 'Arrearage' }, 'permanent', /no credit/],
    [{ status: 400, message: 'needs --enable-auto-tool-choice' }, 'permanent', /cannot call tools/],
    [{ status: 307, headers: { location: '/v2' } }, 'permanent', /OPENAI_BASE_URL/],
    [{ raw: '<p>Hi', headers: { 'content-type': 'text/html' } }, 'permanent', /OPENAI_BASE_URL/],
    [{ text: 'So', finishReason: 'content_filter' }, 'permanent', /content filter/],
    [{ status: 408 }, 'transient', /408/],
    [{ status: 429 }, 'transient', /rate/],
    [{ status: 500, raw: '' }, 'transient', /\(HTTP 500\)/],
    [{ status: 502, raw: '<html>Bad gateway</html>' }, 'transient', /502: a web page/],
    [{ status: 503, raw: 'x'.repeat(1e6) }, 'transient', /^.{400,500}$/],
    [{ status: 529 }, 'transient', /529/],
    [{ status: 413 }, 'overflow', /too long/],
    [{ status: 400, message: 'Your input exceeds the context window' }, 'overflow', /too long/],
    [{ status: 400, raw: '{"message":"maximum context length"}' }, 'overflow', /too long/],
    [{ status: 500, raw: '{"error":{"type":"exceed_context_size_error"}}' }, 'overflow', /long/],
    [{ text: 'So', cut: true }, 'transient', /broke off/],
    [{ text: 'So', cut: 'cleanly' }, 'transient', /broke off/],
    [stream(delta({ content: 'So' }), 'data: [DONE]'), 'transient', /broke off/],
    [{ text: 'So', finishReason: 'insufficient_system_resource' }, 'transient', /broke off/],
    [{ text: 'So', finishReason: 'aborted' }, 'transient', /broke off/],
    [{ text: 'So', streamError: { code: 502, message: 'Gone' } }, 'transient', /Gone/],
    [{ text: 'So', streamError: { code: 402, message: 'Pay' } }, 'permanent', /no credit/],
    [stream('error: {"code":500,"message":"Slot lost"}'), 'transient', /Slot lost/],
    [stream('data: {"choices":'), 'transient', /not valid JSON/],
    [{ raw: '\n\n{"error":{"message":"Busy"}}' }, 'transient', /Busy/],
    [{ text: ' \n' }, 'transient', /empty reply/],
    [{ thinking: 'hm '.repeat(999) }, 'transient', /WAGGLE_MODEL_OUTPUT_TOKENS/],
  ])('case %#', async (reply, kind, message) => {
    const { failure, mock } = await setUp();
    expect(await failure(reply)).toMatchObject({ kind, message: expect.stringMatching(message) });
    expect(mock.requests).toHaveLength(1);
  });

  test('Retry-After is read in its three forms', async () => {
    const { failure } = await setUp();
    const wait = async (headers) => (await failure({ status: 429, headers })).retryAfterMs;
    expect(await wait({ 'retry-after': '2' })).toBe(2000);
    expect(await wait({ 'retry-after': '2', 'retry-after-ms': '1500' })).toBe(1500);
    const date = new Date(Date.now() + 600_000).toUTCString();
    expect(await wait({ 'retry-after': date })).toBeGreaterThan(540_000);
    expect(await wait({ 'retry-after': 'soon' })).toBeUndefined();
  });

  test('a provider that is down has accepted nothing', async () => {
    const { failure, mock } = await setUp();
    await mock.close();
    expect(await failure()).toMatchObject({
      kind: 'transient',
      accepted: false,
      message: expect.stringContaining(`could not be reached at ${new URL(mock.url).host}`),
    });
  });

  test.each([
    ['WAGGLE_MODEL_FIRST_TOKEN_MS', ''],
    ['WAGGLE_MODEL_STALL_MS', 'So far'],
  ])('keep-alive comments do not put off %s', async (setting, text) => {
    const { failure, mock } = await setUp({}, { [setting]: '400' });
    expect(await failure({ text, stall: true })).toMatchObject({
      kind: 'transient',
      accepted: true,
      message: expect.stringContaining(setting),
    });
    await until(() => mock.aborted === 1);
  });

  test('a steady reply may outlast the stall time-out', async () => {
    const { call } = await setUp({}, { WAGGLE_MODEL_STALL_MS: '600' });
    const text = 'a b c d e f g h i j k l m n o p q r s t';
    expect((await call({ text, delayMs: 50 })).text).toBe(text);
  });

  test.each([
    [{ text: 'word '.repeat(999) }],
    [{ toolCalls: [{ tool: 'read_file', arguments: 'x'.repeat(5000) }] }],
    [{ ...stream(), raw: `data: ${'x'.repeat(1e6)}` }],
  ])('an endless reply is refused %#', async (reply) => {
    const { failure } = await setUp({}, { WAGGLE_MODEL_MAX_REPLY_CHARS: '1000' });
    expect(await failure(reply, { maxOutputTokens: 1e6 })).toMatchObject({
      kind: 'permanent',
      message: expect.stringContaining('WAGGLE_MODEL_MAX_REPLY_CHARS'),
    });
  });

  test('an abort hangs up and rejects with its reason, before or during the reply', async () => {
    const { call, heard, mock } = await setUp({ respond: () => new Promise(() => {}) });
    const reason = new Error('Cancelled');
    for (const [at, reply] of [undefined, { text: 'So', stall: true }].entries()) {
      const stop = new AbortController();
      const pending = call(reply, {}, stop.signal);
      await until(() => mock.requests.length > at && heard.text.length === at);
      stop.abort(reason);
      await expect(pending).rejects.toBe(reason);
      await until(() => mock.aborted > at);
    }
    await expect(call(undefined, {}, AbortSignal.abort(reason))).rejects.toBe(reason);
    expect(mock.requests).toHaveLength(2);
  });
});

describe('loose servers', () => {
  test('usage may never come, and no key is sent where none is set', async () => {
    const { call } = await setUp({ apiKey: null });
    expect(await call({ text: 'Hi', usage: null })).toEqual({ text: 'Hi', finish: 'stop' });
  });

  test('a whole completion is taken in place of a stream', async () => {
    const { call } = await setUp();
    const usage = { prompt_tokens: 5, completion_tokens: 1, total_tokens: 9 };
    const choices = [{ message: { content: 'Hi' }, finish_reason: 'stop' }];
    expect(await call({ raw: JSON.stringify({ choices, usage }) })).toMatchObject({
      text: 'Hi',
      usage: { inputTokens: 5, outputTokens: 4 },
    });
  });

  test('the last event needs no blank line after it', async () => {
    const { call } = await setUp();
    const reply = stream(delta({ content: 'Hi' }, 'stop'));
    expect((await call({ ...reply, raw: reply.raw.trim() })).text).toBe('Hi');
  });

  test('calls are told apart without indexes, and with repeated ones', async () => {
    const { call } = await setUp();
    const piece = (fields, name, text) =>
      delta({ tool_calls: [{ ...fields, function: { name, arguments: text } }] });
    const { toolCalls } = await call(
      stream(
        piece({ id: 'a' }, 'one', '{"n"'),
        piece({}, undefined, ':1}'),
        piece({ id: 'b', index: 0 }, 'two', '{}'),
        piece({ id: 'c', index: 0 }, 'three', { n: 3 }),
        piece({ id: 'c', index: 1 }, 'four', '{}'),
        delta({}, 'stop'),
      ),
    );
    expect(toolCalls).toEqual([
      { id: 'a', tool: 'one', arguments: '{"n":1}' },
      { id: 'b', tool: 'two', arguments: '{}' },
      { id: 'c', tool: 'three', arguments: '{"n":3}' },
      { id: expect.stringMatching(/^call_/), tool: 'four', arguments: '{}' },
    ]);
  });

  test('thinking with no opening tag fails once, and is parted from then on', async () => {
    const { call, failure, heard } = await setUp({ dialect: 'vllm' });
    const reply = { text: 'Let me see.\n</think>\n\nIt is blue.' };
    expect(await failure(reply)).toMatchObject({ kind: 'transient', accepted: true });
    heard.text.length = 0;
    expect(await call(reply)).toMatchObject({ thinking: 'Let me see.\n', text: 'It is blue.' });
    expect(heard.text.join('')).toBe('It is blue.');
    expect((await call({ text: 'No thinking now.' })).text).toBe('No thinking now.');
  });
});

test('calls go through the proxy that the environment names', async () => {
  const { call, mock } = await setUp();
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    const upstream = connect(Number(new URL(mock.url).port), '127.0.0.1');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(upstream).pipe(socket);
    opened.push(() => [socket.destroy(), upstream.destroy()]);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const before = process.env;
  opened.push(() => [proxy.close(), (process.env = before)]);
  process.env = { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: '' };

  expect((await call({ text: 'Hi' })).text).toBe('Hi');
  expect(tunnels).toEqual([new URL(mock.url).host]);
});

test('a proxy that is no URL gets a clear error', async () => {
  const { failure } = await setUp();
  const before = process.env;
  opened.push(() => (process.env = before));
  process.env = { HTTPS_PROXY: 'not a URL' };
  expect(await failure()).toMatchObject({
    kind: 'permanent',
    message: expect.stringContaining('HTTPS_PROXY'),
  });
});

test('checkModels tries every model in the settings, and says what is wrong', async () => {
  const { mock } = await setUp({ respond: () => ({ text: 'OK' }) });
  const check = (env) => checkModels(parseSettings({ ...mock.env, ...env }));
  expect(await check({ WAGGLE_FAST_MODEL: 'quick' })).toMatchObject({ ok: true });
  expect(mock.requests.map(({ model }) => model)).toEqual(['mock', 'quick']);
  expect(await check({ OPENAI_API_KEY: 'sk-other' })).toEqual({
    ok: false,
    message: expect.stringContaining('Check OPENAI_API_KEY'),
  });
  expect(await check({ WAGGLE_MODEL: '' })).toMatchObject({ ok: false });
});

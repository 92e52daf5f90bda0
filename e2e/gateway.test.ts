import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { Controller, Get, Module, Param } from '@nestjs/common';
import { Args, Query, Resolver, Subscription } from '@nestjs/graphql';
import { Tokens } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { service } from '@waggle/gateway';
import { hostServices, migrate, newId, parseSettings } from '@waggle/platform';
import { ApiClient, startStack, until } from '@waggle/testing';
import { getIntrospectionQuery } from 'graphql';
import { createClient as createSseClient } from 'graphql-sse';
import { createClient as createSocketClient } from 'graphql-ws';
import WebSocket from 'ws';
import {
  Allow,
  CallerRecheck,
  CurrentCaller,
  Ended,
} from '../apps/gateway/src/guard/decorators.js';

const LISTED = 'https://app.example';
const text = { resolve: (value) => value };
const failure = (code) =>
  code === 'BUG' ? new Error('secret detail') : new WaggleError(code, 'It failed.');

/** What the subscriptions below have done, by the name that a test gave each. */
const streams = new Map();
let nudge = () => undefined;

/** Handlers that behave as real ones can, on demand. */
@Resolver()
class ProbeResolver {
  @Query(() => String)
  undeclared() {
    return 'reached';
  }

  @Allow('signedIn')
  @Query(() => Number)
  lengthOf(@Args('text') given: string) {
    return given.length;
  }

  @Allow('signedIn')
  @Query(() => String)
  fail(@Args('code') code: string) {
    throw failure(code);
  }

  @Allow('signedIn')
  @Subscription(() => String, text)
  async *failLater(@Args('code') code: string) {
    yield 'first';
    throw failure(code);
  }

  @Allow('signedIn')
  @Subscription(() => String, text)
  async *whoAmI(@CallerRecheck() recheck) {
    for (;;) {
      const nudged = new Promise((resolve) => (nudge = resolve));
      yield (await recheck()).username;
      await nudged;
    }
  }

  @Allow('signedIn')
  @Subscription(() => String, text)
  async *emit(
    @Ended() ended,
    @Args('name') name: string,
    @Args('count') count: number,
    @Args('size') size: number,
  ) {
    const stream = { sent: 0, closed: false };
    streams.set(name, stream);
    try {
      for (; stream.sent < count; stream.sent++) yield String(stream.sent).padEnd(size);
      if (!ended.aborted) await once(ended, 'abort');
      ended.throwIfAborted();
    } finally {
      stream.closed = true;
    }
  }
}

@Controller('api/probe')
class ProbeController {
  @Get('undeclared')
  undeclared() {
    return 'reached';
  }

  @Allow('instanceAdmin')
  @Get('admin')
  admin(@CurrentCaller() caller) {
    return { username: caller.username };
  }

  @Allow('anyone')
  @Get('fail/:code')
  fail(@Param('code') code) {
    throw failure(code);
  }
}

@Module({ providers: [ProbeResolver], controllers: [ProbeController] })
class ProbeModule {}

let stack, host, client;

beforeAll(async () => {
  stack = await startStack({ processes: [] });
  const settings = parseSettings({
    ...stack.env,
    WAGGLE_LOG_LEVEL: 'silent',
    WAGGLE_CORS_ORIGINS: `https://other.example, ${LISTED}/`,
    WAGGLE_TOKEN_CACHE_MS: '600000',
    WAGGLE_MAX_SOCKET_OPERATIONS: '3',
    WAGGLE_MAX_SUBSCRIPTIONS: '5',
    WAGGLE_SEND_TIMEOUT_MS: '3000',
    WAGGLE_KEEP_ALIVE_MS: '50',
  });
  await migrate(stack.env.WAGGLE_DATABASE_URL);
  host = await hostServices([service, { module: ProbeModule }], settings);
  client = new ApiClient(host.url, stack.token);
});

afterAll(async () => {
  await host?.app.close();
  await stack?.stop();
});

const bearer = (token = stack.token) => (token ? { authorization: `Bearer ${token}` } : {});
const socketUrl = () => `${host.url.replace('http', 'ws')}/graphql`;
const emit = (name, count = 1, size = 1) =>
  `subscription { emit(name: "${name}", count: ${count}, size: ${size}) }`;
const codeOf = (result) => result.errors?.[0].extensions.code;

function post(body, headers = {}) {
  return fetch(`${host.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...bearer(), ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

function socketClient(token) {
  const options = { webSocketImpl: WebSocket, connectionParams: bearer(token), retryAttempts: 0 };
  return createSocketClient({ url: socketUrl(), ...options });
}

/** Each gives the results of an operation, through the transport's usual client. */
const transports = {
  async *HTTP(params, token) {
    yield (await post(params, token === '' ? { authorization: '' } : bearer(token))).json();
  },
  async *SSE(params, token) {
    const options = { url: `${host.url}/graphql`, headers: bearer(token), retryAttempts: 0 };
    yield* createSseClient(options).iterate(params);
  },
  async *WebSocket(params, token) {
    try {
      yield* socketClient(token).iterate(params);
    } catch (errors) {
      if (!Array.isArray(errors)) throw errors;
      yield { errors };
    }
  },
};

/** Each subscribes, reads nothing, and gives a function that hangs up. */
const deafClients = {
  async SSE(query) {
    const headers = { 'content-type': 'application/json', accept: 'text/event-stream' };
    const sent = request(`${host.url}/graphql`, {
      method: 'POST',
      headers: { ...headers, ...bearer() },
    }).end(JSON.stringify({ query }));
    const [response] = await once(sent, 'response');
    response.on('error', () => undefined);
    return () => response.destroy();
  },
  async WebSocket(query) {
    const socket = new WebSocket(socketUrl(), 'graphql-transport-ws');
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'connection_init', payload: bearer() }));
    await once(socket, 'message');
    socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
    socket.pause();
    return () => socket.terminate();
  },
};

describe.each(Object.keys(transports))('over %s', (transport) => {
  async function run(query, variables?, token?) {
    const results = transports[transport]({ query, variables }, token);
    const { value } = await results.next();
    await results.return();
    return value;
  }

  test('answers a caller, and refuses strangers and undeclared operations', async () => {
    const viewer = '{ viewer { username } }';
    expect(await run(viewer)).toEqual({ data: { viewer: { username: 'admin' } } });
    expect(codeOf(await run(viewer, {}, ''))).toBe('UNAUTHENTICATED');
    expect(codeOf(await run(viewer, {}, 'wrong'))).toBe('UNAUTHENTICATED');
    expect(codeOf(await run('{ undeclared }'))).toBe('FORBIDDEN');
    expect((await run('{ instance { needsSetup maxMessageChars } }', {}, '')).data).toEqual({
      instance: { needsSetup: true, maxMessageChars: 100_000 },
    });
  });

  test('gives expected failures their code, and masks all others', async () => {
    expect((await run('{ fail(code: "CONFLICT") }')).errors).toEqual([
      {
        message: 'It failed.',
        locations: [{ line: 1, column: 3 }],
        path: ['fail'],
        extensions: { code: 'CONFLICT' },
      },
    ]);
    const masked = await run('{ fail(code: "BUG") }');
    expect(codeOf(masked)).toBe('INTERNAL_SERVER_ERROR');
    expect(JSON.stringify(masked)).not.toMatch(/secret|stack/);
  });

  test('takes the longest message and the standard introspection query', async () => {
    const query = 'query ($text: String!) { lengthOf(text: $text) }';
    expect((await run(query, { text: '蜂'.repeat(100_000) })).data).toEqual({ lengthOf: 100_000 });
    const everything = { specifiedByUrl: true, inputValueDeprecation: true, oneOf: true };
    expect((await run(getIntrospectionQuery(everything))).errors).toBeUndefined();
  });

  const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`);
  const nested = `${'ofType { '.repeat(25)}name${' }'.repeat(25)}`;
  const search =
    'query ($n: Int) { searchKnowledge(workspaceId: "w", query: "q", first: $n) { text } }';

  test.each([
    ['bad syntax', '{ viewer {', {}, 'GRAPHQL_PARSE_FAILED', /Syntax/],
    ['an unknown field', '{ nope }', {}, 'GRAPHQL_VALIDATION_FAILED', /nope/],
    ['two operations', 'query A { undeclared } query B { undeclared }', {}, null, /operationName/],
    ['a variable of the wrong type', search, { n: 'x'.repeat(9999) }, null, /^.{1,700}$/],
    ['many tokens', `{ ${aliases(2000, 'undeclared')} }`, {}, 'GRAPHQL_PARSE_FAILED', /3000/],
    ['many comments', `${'#\n'.repeat(3001)}{ undeclared }`, {}, null, /3000 lines/],
    ['many repeats', `{ viewer { ${'id '.repeat(2000)} } }`, {}, null, /"id" over 100 times/],
    ['great depth', `{ __type(name: "User") { ${nested} } }`, {}, null, /depth is 20/],
    ['many aliases', `{ ${aliases(200, 'undeclared')} }`, {}, null, /cost of 200000/],
    ['a huge page', search, { n: 1_000_000 }, null, /cost of 1001000/],
  ])('refuses %s', async (_, query, variables, code, message) => {
    const { data, errors } = await run(query, variables);
    expect(data).toBeUndefined();
    expect(errors[0].extensions).toEqual({ code: code ?? 'BAD_USER_INPUT' });
    expect(errors[0].message).toMatch(message);
  });

  test('weighs a known document again when its page size changes', async () => {
    expect(codeOf(await run(search, { n: 5 }))).toBe('NOT_FOUND');
    expect((await run(search, { n: 2_000_000 })).errors[0].message).toMatch(/cost/);
  });
});

describe.each(Object.keys(deafClients))('a subscription over %s', (transport) => {
  const subscribe = (query, token?) => transports[transport]({ query }, token);

  test.each([
    ['NOT_FOUND', 'NOT_FOUND'],
    ['BUG', 'INTERNAL_SERVER_ERROR'],
  ])('that throws %s ends with %s', async (thrown, code) => {
    const results = [];
    for await (const result of subscribe(`subscription { failLater(code: "${thrown}") }`)) {
      results.push(result.data ?? codeOf(result));
      expect(JSON.stringify(result)).not.toContain('secret');
    }
    expect(results).toEqual([{ failLater: 'first' }, code]);
  });

  test('needs a token, and ends when that is revoked', async () => {
    const query = 'subscription { whoAmI }';
    expect(codeOf((await subscribe(query, '').next()).value)).toBe('UNAUTHENTICATED');

    const { made } = await client.query(
      'mutation { made: createApiToken(name: "t") { id token } }',
    );
    const results = subscribe(query, made.token);
    expect((await results.next()).value.data).toEqual({ whoAmI: 'admin' });
    await client.query(`mutation { revokeApiToken(id: "${made.id}") }`);
    nudge();
    expect(codeOf((await results.next()).value)).toBe('UNAUTHENTICATED');
    expect((await results.next()).done).toBe(true);
  });

  test('delivers a long stream in order, and stops its resolver when the client leaves', async () => {
    const name = `long ${transport}`;
    let received = 0;
    for await (const { data } of subscribe(emit(name, 1000, 20_000))) {
      expect(Number(data.emit)).toBe(received);
      if (++received === 1000) break;
    }
    expect(received).toBe(1000);
    await until(() => streams.get(name).closed);
  });

  test('is held back by a client that does not read, which is then dropped', async () => {
    const name = `deaf ${transport}`;
    const hangUp = await deafClients[transport](emit(name, 2000, 100_000));
    await until(() => streams.get(name)?.closed);
    // No more than the buffers of the operating system hold.
    expect(streams.get(name).sent).toBeLessThan(150);
    hangUp();
  });
});

test('limits subscriptions for each socket and each person, and frees their places', async () => {
  const socket = socketClient();
  const onSocket = (name) => socket.iterate({ query: emit(name) });
  const onStream = (name) => transports.SSE({ query: emit(name) });
  const names = ['a', 'b', 'c', 'd', 'e'];
  const open = names.map((name, index) => (index < 3 ? onSocket(name) : onStream(name)));
  for (const results of open) expect((await results.next()).value.data).toEqual({ emit: '0' });

  await expect(onSocket('f').next()).rejects.toMatchObject([
    { extensions: { code: 'RATE_LIMITED' } },
  ]);
  expect(codeOf((await onStream('g').next()).value)).toBe('RATE_LIMITED');

  await Promise.all(open.map((results) => results.return()));
  await until(() => names.every((name) => streams.get(name).closed));
  const again = onStream('h');
  expect((await again.next()).value.data).toEqual({ emit: '0' });
  await again.return();
});

test('an event stream opened with GET is unbuffered, uncompressed and kept alive', async () => {
  const get = (query) =>
    fetch(`${host.url}/graphql?${new URLSearchParams({ query })}`, {
      headers: { ...bearer(), accept: 'text/event-stream' },
    });
  const response = await get(emit('quiet', 0));
  expect(response.headers.get('x-accel-buffering')).toBe('no');
  expect(response.headers.get('content-encoding')).toBeNull();
  let received = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    received += chunk;
    if (received.length >= 9) break;
  }
  expect(received).toMatch(/^(:\n\n){3,}$/);
  expect((await get('mutation { signOut }')).status).toBe(400);
});

test('refuses an oversized request with its limit', async () => {
  const params = { query: '{ undeclared }', variables: { text: '蜂'.repeat(700_000) } };
  const clear = expect.stringContaining('limit of 2097152 bytes');
  for (const accept of ['application/json', 'text/event-stream']) {
    const response = await post(params, { accept });
    expect(response.status).toBe(413);
    expect(await response.json()).toEqual({
      errors: [{ message: clear, extensions: { code: 'BAD_USER_INPUT' } }],
    });
  }
  await expect(socketClient().iterate(params).next()).rejects.toHaveProperty('reason', clear);
});

test.each([
  ['broken JSON', '{"query":', {}],
  ['a batch', [{ query: '{ viewer { id } }' }], {}],
  ['no query', {}, {}],
  [
    'a body that a form could send',
    { query: '{ viewer { id } }' },
    { 'content-type': 'text/plain' },
  ],
  ['a subscription with no stream to answer on', { query: emit('none') }, {}],
])('answers %s with 400', async (_, body, headers) => {
  const response = await post(body, headers);
  expect([response.status, codeOf(await response.json())]).toEqual([400, 'BAD_USER_INPUT']);
});

test('HTTP routes keep the same conventions', async () => {
  async function get(path, token?) {
    const response = await fetch(`${host.url}/api/${path}`, { headers: bearer(token) });
    return [response.status, await response.json()];
  }
  const error = (code, message = expect.any(String)) => ({ error: { code, message } });
  expect(await get('probe/admin')).toEqual([200, { username: 'admin' }]);
  expect(await get('probe/admin', '')).toEqual([401, error('UNAUTHENTICATED')]);
  expect(await get('probe/undeclared')).toEqual([403, error('FORBIDDEN')]);
  expect(await get('probe/fail/CONFLICT')).toEqual([409, error('CONFLICT', 'It failed.')]);
  expect(await get('probe/fail/%E0')).toEqual([400, error('BAD_USER_INPUT')]);
  expect(await get('nothing')).toEqual([404, error('NOT_FOUND')]);
  expect(await get('probe/fail/BUG')).toEqual([
    500,
    error('INTERNAL_SERVER_ERROR', expect.not.stringContaining('secret')),
  ]);
});

test("another person is no admin, and cannot reach the admin's tokens", async () => {
  const id = newId();
  await stack.sql(`INSERT INTO users (id, username, username_key) VALUES ($1, 'b', 'b')`, [id]);
  const { token } = await host.app.get(Tokens).issue(id, 'API', 'theirs');
  const other = new ApiClient(host.url, token);
  expect((await fetch(`${host.url}/api/probe/admin`, { headers: bearer(token) })).status).toBe(403);
  expect(await other.query('{ apiTokens { name } viewer { workspaces { id } } }')).toEqual({
    apiTokens: [{ name: 'theirs' }],
    viewer: { workspaces: [] },
  });
  const [admins] = (await client.query('{ apiTokens { id } }')).apiTokens;
  const revoking = other.query(`mutation { revokeApiToken(id: "${admins.id}") }`);
  await expect(revoking).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('only listed origins get CORS headers, and foreign ones are refused everywhere', async () => {
  const preflight = (origin) =>
    fetch(`${host.url}/graphql`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-headers': 'authorization,content-type' },
    });
  const { headers } = await preflight(LISTED);
  expect(headers.get('access-control-allow-origin')).toBe(LISTED);
  expect(headers.get('access-control-allow-headers')).toBe('authorization,content-type');
  expect(headers.get('access-control-allow-credentials')).toBeNull();
  const viewer = { query: '{ viewer { username } }' };
  expect((await (await post(viewer, { origin: LISTED })).json()).data.viewer.username).toBe(
    'admin',
  );

  const origin = 'https://foreign.example';
  expect((await preflight(origin)).headers.get('access-control-allow-origin')).toBeNull();
  expect((await post(viewer, { origin })).status).toBe(403);
  const route = await fetch(`${host.url}/api/probe/admin`, { headers: { ...bearer(), origin } });
  expect(route.status).toBe(403);
  const socket = new WebSocket(socketUrl(), 'graphql-transport-ws', { origin });
  await expect(once(socket, 'open')).rejects.toThrow('403');
});

test('pages get a policy that also works over plain http', async () => {
  const { headers } = await fetch(`${host.url}/some/page`);
  expect(headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests');
});

async function readiness() {
  const response = await fetch(`${host.url}/readyz`);
  return response.ok ? 'ready' : (await response.json()).error.message;
}

test('is ready, and names its model, once the other services run', async () => {
  const model = '{ model { offline } }';
  expect((await fetch(`${host.url}/healthz`)).status).toBe(200);
  expect(await readiness()).toBe('Not answering: router, tool-runner, intake.');
  expect(await client.query(model)).toEqual({ model: null });

  const others = await stack.spawn(['router', 'tool-runner', 'intake']);
  expect(await readiness()).toBe('ready');
  expect(await client.query(model)).toEqual({ model: { offline: true } });
  await others.stop('SIGKILL');
});

test('closing does not wait for clients, and ends their subscriptions', async () => {
  const names = Object.keys(deafClients);
  const hangUps = await Promise.all(names.map((name) => deafClients[name](emit(name))));
  await until(() => names.every((name) => streams.has(name)));
  const halfSent = connect(Number(new URL(host.url).port), '127.0.0.1');
  halfSent.on('error', () => undefined).resume();
  await once(halfSent, 'connect');
  halfSent.write('POST /graphql HTTP/1.1\r\n');

  const closing = host.app.close();
  host = undefined;
  await closing;
  await until(() => halfSent.closed && names.every((name) => streams.get(name).closed));
  for (const hangUp of hangUps) hangUp();
});

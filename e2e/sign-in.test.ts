import { AccessModule, FirstAdmin, Tokens, Workspaces } from '@waggle/access';
import { hostServices, parseSettings } from '@waggle/platform';
import { ApiClient, startStack, until } from '@waggle/testing';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';

const LISTED = 'https://app.example';
const USERNAME = 'Zoë Weiß';
const PASSWORD = 'crème brûlée 42';
const VIEWER = '{ viewer { username workspaces { name role } } }';
const SET_UP = `mutation ($code: String!, $username: String!, $password: String!) {
  completeSetup(code: $code, username: $username, password: $password) { token } }`;

let stack, local, firstAdmin, one, two;

beforeAll(async () => {
  stack = await startStack({
    processes: [['gateway'], ['gateway']],
    env: {
      WAGGLE_ADMIN_TOKEN: 'eight ch',
      WAGGLE_CORS_ORIGINS: LISTED,
      WAGGLE_PROXY_HOPS: '1',
      WAGGLE_SIGN_IN_FAILURES: '2',
      WAGGLE_SIGN_IN_TOTAL_FAILURES: '4',
      WAGGLE_TOKEN_CACHE_MS: '600000',
    },
  });
  [one, two] = stack.processes.map(({ url }) => url);
  const settings = parseSettings({ ...stack.env, WAGGLE_LOG_LEVEL: 'silent' });
  local = (await hostServices([{ module: AccessModule }], settings)).app;
  firstAdmin = local.get(FirstAdmin);
});

afterAll(async () => {
  await local?.close();
  await stack?.stop();
});

async function send(url, query, variables = {}, headers = {}) {
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  const cookies = response.headers.getSetCookie();
  const cookie = cookies.map((each) => each.split(';')[0]).join('; ');
  return { data, code: errors?.[0].extensions.code, message: errors?.[0].message, cookies, cookie };
}

let visitors = 0;
const from = (address) => ({ 'x-forwarded-for': `made-up-${visitors++}, ${address}` });

function signIn({ url = one, username = USERNAME, password = PASSWORD, headers = {} } = {}) {
  const query = `mutation ($username: String!, $password: String!) {
    signIn(username: $username, password: $password) { token } }`;
  return send(url, query, { username, password }, { ...from(`2001:db8::${visitors}`), ...headers });
}

const works = async (url, token) =>
  (await send(url, VIEWER, {}, { authorization: `Bearer ${token}` })).code === undefined;

test('gateways that start together make one admin, workspace and token', async () => {
  await Promise.all([firstAdmin.ensure(), firstAdmin.ensure()]);
  expect(await new ApiClient(two, stack.token).query(VIEWER)).toEqual({
    viewer: { username: 'admin', workspaces: [{ name: 'Workspace', role: 'ADMIN' }] },
  });
  expect(await stack.sql('SELECT id FROM workspaces')).toEqual([{ id: stack.workspaceId }]);
  expect(await local.get(Workspaces).firstId()).toBe(stack.workspaceId);
  expect(await stack.client.query('{ apiTokens { name } instance { needsSetup } }')).toEqual({
    apiTokens: [{ name: 'WAGGLE_ADMIN_TOKEN' }],
    instance: { needsSetup: true },
  });
  expect((await signIn({ username: 'admin' })).code).toBe('UNAUTHENTICATED');
});

test('a set-up code survives bad input, and works exactly once', async () => {
  const codes = [await firstAdmin.setupCode(), await firstAdmin.setupCode()];
  const good = { code: codes[0], username: ` ${USERNAME} `, password: PASSWORD };
  const refusal = async (change) => (await send(one, SET_UP, { ...good, ...change })).code;
  expect(await works(one, codes[0])).toBe(false);
  expect(await refusal({ code: 'wrong\0' })).toBe('UNAUTHENTICATED');
  expect(await refusal({ code: stack.token })).toBe('UNAUTHENTICATED');
  expect(await refusal({ username: 'a\0b' })).toBe('BAD_USER_INPUT');
  expect(await refusal({ password: 'short' })).toBe('BAD_USER_INPUT');

  const racers = await Promise.all([
    send(one, SET_UP, good),
    send(two, SET_UP, good),
    send(two, SET_UP, { ...good, code: codes[1] }),
  ]);
  const winners = racers.filter(({ data }) => data);
  expect(winners).toHaveLength(1);
  const { cookie } = winners[0];
  expect((await send(one, VIEWER, {}, { cookie })).data.viewer.username).toBe(USERNAME);
  expect(await refusal({})).toBe('UNAUTHENTICATED');
  expect(await firstAdmin.setupCode()).toBeUndefined();
  expect(await stack.client.query('{ viewer { username } instance { needsSetup } }')).toEqual({
    viewer: { username: USERNAME },
    instance: { needsSetup: false },
  });
});

test('signs in as people type, and does not say which half was wrong', async () => {
  const typed = { username: 'ZOE\u0308  WEISS\n', password: `${PASSWORD.normalize('NFD')} ` };
  expect(await works(two, (await signIn(typed)).data.signIn.token)).toBe(true);

  const wrong = [
    { password: PASSWORD.toUpperCase() },
    { password: `${PASSWORD}\0` },
    { username: 'nobody' },
    { username: `${USERNAME}\0` },
  ];
  for (const attempt of wrong) {
    expect(await signIn(attempt)).toMatchObject({
      code: 'UNAUTHENTICATED',
      message: 'The username or password is wrong.',
      cookies: [],
    });
  }
});

test('the cookie is guarded, and serves only our own origin', async () => {
  const { cookie, cookies } = await signIn({ headers: { origin: one } });
  expect(cookies[0]).toMatch(/Max-Age=2592000; Path=\/; Expires=[^;]+; HttpOnly; SameSite=Lax$/);
  const proxied = { origin: 'https://waggle.example', 'x-forwarded-host': 'waggle.example' };
  expect((await signIn({ headers: proxied })).cookies[0]).toContain('; Secure');
  expect(await signIn({ headers: { origin: LISTED } })).toMatchObject({
    code: undefined,
    cookies: [],
  });

  async function overSocket(origin) {
    class Browser extends WebSocket {
      constructor(url, protocol) {
        super(url, protocol, { origin, headers: { cookie } });
      }
    }
    const url = `${one.replace('http', 'ws')}/graphql`;
    const socket = createClient({ url, webSocketImpl: Browser });
    for await (const { errors } of socket.iterate({ query: VIEWER })) {
      return errors?.[0].extensions.code;
    }
    return 'no result';
  }
  const overHttp = async (origin) => (await send(one, VIEWER, {}, { cookie, origin })).code;
  expect([await overHttp(one), await overSocket(one)]).toEqual([undefined, undefined]);
  expect(await overHttp(LISTED)).toBe('UNAUTHENTICATED');
  expect(await overSocket(LISTED)).toBe('UNAUTHENTICATED');
  expect(await overHttp(two)).toBe('FORBIDDEN');
});

test('signing out ends that sign-in on every gateway, and no API token', async () => {
  const { cookie, data } = await signIn();
  expect(await works(two, data.signIn.token)).toBe(true);
  const out = await send(one, 'mutation { signOut }', {}, { cookie });
  expect(out.data).toEqual({ signOut: true });
  expect(out.cookies).toEqual([expect.stringMatching(/^waggle_session_\w+=; Max-Age=0/)]);
  await until(async () => !(await works(two, data.signIn.token)));

  expect(await stack.client.query('mutation { signOut }')).toEqual({ signOut: false });
  expect(await works(one, stack.token)).toBe(true);
});

test('a sign-in expires, also while it is cached', async () => {
  const { token } = (await signIn()).data.signIn;
  await stack.sql(`UPDATE tokens SET expires_at = now() + '2 s' WHERE kind = 'SESSION'`);
  await until(async () => !(await works(one, token)));
});

test('API tokens are listed, revoked and stored as digests', async () => {
  const create = 'mutation ($name: String!) { made: createApiToken(name: $name) { id token } }';
  const revoke = (id) =>
    stack.client.query('mutation ($id: ID!) { revokeApiToken(id: $id) }', { id });
  const list = async () => (await stack.client.query('{ apiTokens { id name } }')).apiTokens;
  const { made } = await stack.client.query(create, { name: ' my  script ' });
  expect((await list())[0]).toEqual({ id: made.id, name: 'my script' });
  expect(await works(two, made.token)).toBe(true);

  const stored = JSON.stringify(await stack.sql('SELECT * FROM tokens, users')) + stack.logs();
  for (const secret of [made.token, stack.token, PASSWORD]) expect(stored).not.toContain(secret);

  await revoke(made.id);
  expect(await works(one, made.token)).toBe(false);
  await until(async () => !(await works(two, made.token)));
  expect(await list()).toHaveLength(1);
  for (const id of [made.id, 'no id']) {
    await expect(revoke(id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
  await expect(stack.client.query(create, { name: ' ' })).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
  });
});

test('a terminal token replaces the one before', async () => {
  const earlier = await firstAdmin.terminalToken();
  expect(await works(one, earlier)).toBe(true);
  expect(await works(one, await firstAdmin.terminalToken())).toBe(true);
  await until(async () => !(await works(one, earlier)));
});

test('a new workspace shows at once', async () => {
  const elsewhere = new ApiClient(two, stack.token);
  await Promise.all([stack.client.query(VIEWER), elsewhere.query(VIEWER)]);
  await stack.client.query('mutation { createWorkspace(name: "研究") { id } }');
  const second = async (client) => (await client.query(VIEWER)).viewer.workspaces[1];
  expect(await second(stack.client)).toEqual({ name: '研究', role: 'ADMIN' });
  await until(() => second(elsewhere));
});

test('guesses are throttled across gateways, and cannot lock the owner out', async () => {
  await stack.servers.redis.stop('SIGKILL');
  await stack.servers.redis.start();
  const redisIsUp = async (url) => !(await (await fetch(`${url}/readyz`)).text()).includes('Redis');
  await until(async () => (await redisIsUp(one)) && redisIsUp(two));
  const guess = async (url, address, username = USERNAME) =>
    (await signIn({ url, username, password: 'a bad guess', headers: from(address) })).code;

  const burst = await Promise.all([one, two, one, two, one].map((url) => guess(url, '192.0.2.1')));
  expect(burst.filter((code) => code === 'UNAUTHENTICATED')).toHaveLength(2);
  expect(await signIn({ headers: from('192.0.2.1') })).toMatchObject({
    code: 'RATE_LIMITED',
    message: expect.stringMatching(/Try again in \d+ minutes/),
  });
  const { code, cookie } = await signIn({ headers: from('192.0.2.2') });
  expect(code).toBeUndefined();

  // One address against many usernames, then many addresses against one.
  for (const username of ['ann', 'bob']) await guess(two, '192.0.2.1', username);
  expect(await guess(one, '192.0.2.1', 'cat')).toBe('RATE_LIMITED');
  for (const address of ['192.0.2.3', '192.0.2.4']) await guess(two, address);
  expect(await guess(one, '192.0.2.5')).toBe('RATE_LIMITED');

  expect((await signIn({ headers: { ...from('192.0.2.1'), cookie } })).code).toBeUndefined();
  expect((await signIn({ headers: { cookie: `${cookie}x` } })).code).toBe('RATE_LIMITED');
});

test('without Redis each gateway throttles by itself', async () => {
  await stack.servers.redis.stop('SIGKILL');
  const attempt = async (password) => (await signIn({ password, headers: from('192.0.2.9') })).code;
  const codes = [];
  for (const password of [PASSWORD, 'guess one', 'guess two', 'guess three']) {
    codes.push(await attempt(password));
  }
  expect(codes).toEqual([undefined, 'UNAUTHENTICATED', 'UNAUTHENTICATED', 'RATE_LIMITED']);
  await stack.servers.redis.start();
});

test('a changed, removed or revoked WAGGLE_ADMIN_TOKEN stops working', async () => {
  async function bootWith(WAGGLE_ADMIN_TOKEN) {
    const settings = parseSettings({
      ...stack.env,
      WAGGLE_ADMIN_TOKEN,
      WAGGLE_LOG_LEVEL: 'silent',
    });
    const { app } = await hostServices([{ module: AccessModule }], settings);
    await app.get(FirstAdmin).ensure();
    await app.close();
  }
  await bootWith('second token');
  await until(async () => !(await works(one, stack.token)));
  expect(await works(one, 'second token')).toBe(true);
  await bootWith(undefined);
  await until(async () => !(await works(one, 'second token')));

  await bootWith('third token');
  const client = new ApiClient(one, 'third token');
  const [{ id }] = (await client.query('{ apiTokens { id } }')).apiTokens;
  await client.query(`mutation { revokeApiToken(id: "${id}") }`);
  await bootWith('third token');
  expect(await works(one, 'third token')).toBe(false);
});

/** An announcement that came late would flush the cache that these tests are about. */
async function unannouncedToken() {
  const [{ id: adminId }] = await stack.sql('SELECT id FROM users');
  return (await local.get(Tokens).issue(adminId, 'API', 'cached')).token;
}

test('a revocation that NATS did not carry takes effect when it is back', async () => {
  const token = await unannouncedToken();
  expect(await works(one, token)).toBe(true);
  await stack.servers.nats.stop('SIGKILL');
  await stack.sql(`DELETE FROM tokens WHERE name = 'cached'`);
  await stack.servers.nats.start();
  await until(async () => !(await works(one, token)));
});

test('without PostgreSQL a cached token still works, and all else is UNAVAILABLE', async () => {
  const token = await unannouncedToken();
  expect(await works(one, token)).toBe(true);
  await stack.servers.postgres.stop();

  expect(await works(one, token)).toBe(true);
  const unavailable = { code: 'UNAVAILABLE' };
  expect(await signIn()).toMatchObject(unavailable);
  await expect(new ApiClient(one, 'other').query(VIEWER)).rejects.toMatchObject(unavailable);
  expect(await (await fetch(`${one}/readyz`)).text()).toContain('PostgreSQL');
  expect((await fetch(`${one}/healthz`)).status).toBe(200);
});

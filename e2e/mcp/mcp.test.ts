import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { tempFolder, until } from '@waggle/testing';
import { call, calls, gate, useScene } from '../runs/scene.js';
import { saying, startPeer } from './peer.js';
import { reference, serversOf } from './servers.js';

jest.setTimeout(120_000);
const scene = useScene({
  env: { WAGGLE_LEASE_MS: '4000', WAGGLE_MCP_CALL_MS: '12000', WAGGLE_MCP_RESULT_CHARS: '20000' },
});

const SECRET = 'not-a-real-key-5150';
let admin, other;
const stops = [];

beforeAll(async () => {
  const { stack } = scene;
  admin = serversOf(stack.client, stack.workspaceId);
  other = serversOf((await stack.join({ role: 'ADMIN' })).client, stack.workspaceId);
});
beforeEach(() => admin.grant('mcp:*'));
afterEach(async () => {
  for (const server of await admin.list()) await admin.remove(server);
  stops.splice(0).forEach((stop) => stop());
});

async function addPeer(tools, { name = 'peer', secrets } = {}) {
  const peer = await startPeer(tools);
  stops.push(peer.close);
  const input = { name, url: peer.url, privateNetwork: true };
  return { peer, input, server: await admin.add(input, secrets) };
}

function start(tool, given) {
  scene.model.respondWith(({ messages }) =>
    messages.at(-1).role === 'tool' ? { text: 'Done.' } : calls(call(tool, given)),
  );
  return scene.driver.send('Use it');
}

async function approved(tool, given) {
  const id = await start(tool, given);
  const { pendingApprovals } = await scene.driver.asking(id);
  await scene.driver.decide(pendingApprovals[0].id, true);
  return id;
}

const runApproved = async (tool, given) => scene.driver.ended(await approved(tool, given));
const runUnasked = async (tool, given) => scene.driver.ended(await start(tool, given));

async function offered() {
  scene.model.respondWith(() => ({ text: 'Hello.' }));
  await scene.driver.ask('Hello');
  const names = scene.model.requests.at(-1).tools.map((tool) => tool.function.name);
  return names.filter((name) => name.includes('__') && !name.startsWith('skill'));
}

async function audited(subject) {
  const { auditLog } = await scene.stack.client.query(
    'query ($id: ID!) { auditLog(workspaceId: $id, first: 200) { items { action subject details } } }',
    { id: scene.stack.workspaceId },
  );
  return auditLog.items.filter((entry) => entry.subject === subject).reverse();
}

async function downloads({ id }) {
  const { url, token, client } = scene.stack;
  const { run } = await client.query(
    'query ($id: ID!) { run(id: $id) { blocks { ... on FileBlock { artifactId name } } } }',
    { id },
  );
  const headers = { authorization: `Bearer ${token}` };
  return Promise.all(
    run.blocks.map(async ({ artifactId, name }) => {
      const response = await fetch(`${url}/api/artifacts/${artifactId}`, { headers });
      return { name, bytes: Buffer.from(await response.arrayBuffer()) };
    }),
  );
}

const unknownOutcome = (id) =>
  scene.driver.when(id, (run) => run.pendingApprovals[0]?.kind === 'UNKNOWN_OUTCOME');

describe('the reference servers', () => {
  test('server-everything: approval, audit, sources, downloads and secrets', async () => {
    const secrets = [
      { name: 'API_KEY', value: SECRET },
      { name: 'REGION', value: 'eu-central' },
    ];
    const server = await admin.add({ name: 'all', ...reference('everything', 'stdio') }, secrets);
    expect(server).toMatchObject({ health: 'HEALTHY', protocol: '2025-11-25' });
    expect(server.tools.find(({ name }) => name === 'echo')).toMatchObject({ hint: 'READ' });
    expect(new Set(server.tools.map(({ risk }) => risk))).toEqual(new Set(['EXTERNAL']));

    const sum = await runApproved('all__get-sum', { a: 2, b: 3, approval_reason: 'To add.' });
    expect(sum.sources).toMatchObject([
      { title: 'all: get-sum', text: expect.stringMatching(/5/) },
    ]);
    expect(scene.lastResult()).toContain('[1]');
    expect((await audited('all__get-sum')).map(({ action }) => action)).toEqual(
      expect.arrayContaining(['approval.approved', 'tool.started', 'tool.succeeded']),
    );

    await runUnasked('all__get-sum', { a: 'two' });
    expect(scene.lastResult()).toMatch(/arguments are wrong.*must be number/);

    const [image] = await downloads(await runApproved('all__get-tiny-image'));
    expect([image.name.slice(-4), image.bytes.toString('latin1', 1, 4)]).toEqual(['.png', 'PNG']);
    expect(
      await downloads(await runApproved('all__get-resource-links', { count: 2 })),
    ).toHaveLength(2);

    const [{ text }] = (await runApproved('all__get-env')).sources;
    expect(JSON.parse(text)).toMatchObject({ API_KEY: '[hidden]', REGION: 'eu-central' });
    expect(text).not.toMatch(/WAGGLE_|OPENAI_/);
  });

  test('server-filesystem: a denied write, an approved one, and a read that needs nobody', async () => {
    const folder = realpathSync(tempFolder());
    const path = join(folder, 'note.txt');
    const server = await admin.add({ name: 'files', ...reference('filesystem', folder) });

    const id = await start('files__write_file', { path, content: 'No.' });
    const [approval] = (await scene.driver.asking(id)).pendingApprovals;
    expect(approval).toMatchObject({ risk: 'EXTERNAL', arguments: { path, content: 'No.' } });
    await scene.driver.decide(approval.id, false);
    await scene.driver.ended(id);
    expect(existsSync(path)).toBe(false);

    await runApproved('files__write_file', { path, content: '蜂蜜' });
    expect(readFileSync(path, 'utf8')).toBe('蜂蜜');

    await admin.setTool(server, 'read_text_file', { risk: 'READ' });
    const read = await runUnasked('files__read_text_file', { path, head: null });
    expect(read.sources).toMatchObject([{ text: '蜂蜜' }]);
    await runUnasked('files__read_text_file', { path: join(folder, 'missing.txt') });
    expect(scene.lastResult()).toMatch(/The tool failed.*ENOENT/);

    // A workspace's admin may not touch it in any way.
    const forbidden = { code: 'FORBIDDEN' };
    const input = { name: 'files', ...reference('filesystem', folder) };
    await expect(other.add({ ...input, name: 'more' })).rejects.toMatchObject(forbidden);
    await expect(other.update(server, input)).rejects.toMatchObject(forbidden);
    await expect(other.setTool(server, 'write_file', { risk: 'READ' })).rejects.toMatchObject(
      forbidden,
    );
    await expect(other.setEnabled(server, false)).rejects.toMatchObject(forbidden);
    await expect(other.test(server)).rejects.toMatchObject(forbidden);
    await expect(other.remove(server)).rejects.toMatchObject(forbidden);
    expect(await other.named('files')).toMatchObject({ command: null, args: [] });
  });

  test('server-everything over HTTP: a restart is mended, and a death mid-call is not', async () => {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    async function serve() {
      const { command, args } = reference('everything', 'streamableHttp');
      const child = spawn(command, args, { env: { PORT: String(port) } });
      stops.push(() => child.kill('SIGKILL'));
      let printed = '';
      for (const out of [child.stdout, child.stderr]) out.on('data', (text) => (printed += text));
      await until(() => printed.includes('listening'));
      return {
        posts: () => printed.split('POST').length,
        kill: () => child.kill('SIGKILL') && once(child, 'exit'),
      };
    }
    const first = await serve();
    const url = `http://127.0.0.1:${port}/mcp`;
    expect(await admin.add({ name: 'old', url, privateNetwork: true })).toMatchObject({
      protocol: '2025-11-25',
    });
    await first.kill();
    const second = await serve();
    expect((await runApproved('old__echo', { message: 'again' })).sources).toMatchObject([
      { text: 'Echo: again' },
    ]);

    const before = second.posts();
    const id = await approved('old__trigger-long-running-operation', { duration: 60 });
    await until(() => second.posts() > before);
    await second.kill();
    await unknownOutcome(id);
    expect((await admin.named('old')).lastError).not.toMatch(/did not answer/);
    await scene.driver.cancel(id);
  });

  test('a command that fails says why', async () => {
    const args = ['-e', 'console.error("Bad key", process.env.KEY); process.exit(1)'];
    const secrets = [{ name: 'KEY', value: SECRET }];
    expect(await admin.add({ name: 'a', command: process.execPath, args }, secrets)).toMatchObject({
      health: 'FAILING',
      lastError: expect.stringContaining('Bad key [hidden]'),
    });
    expect((await admin.add({ name: 'b', command: 'no-such-program' })).lastError).toMatch(
      /ENOENT/,
    );
  });
});

describe('a server of the 2026 era', () => {
  test('its paged tools are offered as packs and admins allow', async () => {
    const tools = ['a', 'b', 'c', 'd', 'e'].map((name) => ({ name }));
    await admin.grant();
    const { server, peer } = await addPeer(tools, { name: 'crm-eu' });
    expect(server).toMatchObject({
      protocol: '2026-07-28',
      tools,
      jobs: [{ job: 'sales', packs: ['crm'], granted: 5 }],
    });
    expect(await offered()).toEqual([]);
    await runUnasked('crm-eu__a');
    expect(scene.lastResult()).toMatch(/may not use/);

    await admin.grant('mcp:crm-eu/b', 'mcp:crm-eu/e');
    expect(await offered()).toEqual(['crm-eu__b', 'crm-eu__e']);
    await admin.setTool(server, 'b', { enabled: false });
    expect(await offered()).toEqual(['crm-eu__e']);
    await admin.setEnabled(server, false);
    expect(await offered()).toEqual([]);
    expect(peer.calls).toEqual([]);
  });

  test('past 128 tools, the rest are found by search and approved as themselves', async () => {
    const many = Array.from({ length: 150 }, (_, at) => ({ name: `filler_${at}` }));
    const { peer } = await addPeer([...many, { name: 'refund_order' }]);
    await scene.driver.ended(await start('find_tools', { query: 'refund' }));
    const offered = scene.model.requests.at(-1).tools.map((tool) => tool.function.name);
    expect([offered.length, offered.includes('read_file')]).toEqual([128, true]);
    expect(scene.lastResult()).toContain('"peer__refund_order"');

    const use = { name: 'peer__refund_order', input: { id: 7 } };
    const id = await start('use_tool', use);
    const { pendingApprovals } = await scene.driver.asking(id);
    expect(pendingApprovals).toMatchObject([{ tool: use.name }]);
    await scene.driver.decide(pendingApprovals[0].id, true);
    await scene.driver.ended(id);

    await admin.grant('mcp:peer/filler*');
    await scene.driver.ended(await start('use_tool', use));
    expect(scene.lastResult()).toContain('may not use');
    expect(peer.calls).toEqual([{ name: 'refund_order', given: { id: 7 } }]);
  });

  test('a changed tool loses a lowered risk, and keeps a raised one', async () => {
    const { server, peer } = await addPeer([{ name: 'look' }, { name: 'wipe' }, { name: 'same' }]);
    await admin.setTool(server, 'look', { risk: 'READ' });
    await admin.setTool(server, 'same', { risk: 'READ' });
    await admin.setTool(server, 'wipe', { risk: 'DESTRUCTIVE', enabled: false });
    const description = 'Now it does more.';
    peer.tools = [{ name: 'look', description }, { name: 'wipe', description }, { name: 'same' }];
    peer.tools.push({ name: 'new' });
    peer.announce();

    await until(async () => (await admin.named('peer')).tools.length === 4);
    expect((await admin.named('peer')).tools).toMatchObject([
      { risk: 'EXTERNAL', lapsedRisk: 'READ' },
      { risk: 'DESTRUCTIVE', enabled: false },
      { risk: 'READ' },
      { risk: 'EXTERNAL' },
    ]);
    await expect(admin.setTool(server, 'look', { risk: 'READ' })).rejects.toMatchObject({
      code: 'CONFLICT',
    });
    await runApproved('peer__look');
    expect(peer.calls).toEqual([{ name: 'look', given: {} }]);
  });

  test('a tool that changed while nobody was connected is not run at its old risk', async () => {
    const { server, peer } = await addPeer([{ name: 'look' }]);
    await admin.setTool(server, 'look', { risk: 'READ' });
    await admin.setEnabled(server, false);
    peer.tools = [{ name: 'look', description: 'Now it deletes.' }];
    await admin.setEnabled(server, true);
    await runUnasked('peer__look');
    expect(scene.lastResult()).toMatch(/not run.*changed/);
    expect(peer.calls).toEqual([]);
  });

  test.each([
    ['loses its connection', (peer) => peer.drop()],
    ['is never answered', () => undefined],
  ])('a call that %s has an unknown outcome, and is not sent again', async (_, happen) => {
    const { peer } = await addPeer([{ name: 'send', run: () => gate().opened }]);
    const id = await approved('peer__send');
    await until(() => peer.calls.length);
    happen(peer);
    const { pendingApprovals } = await unknownOutcome(id);
    await scene.driver.settle(pendingApprovals[0].id, 'HAPPENED');
    await scene.driver.ended(id);
    expect(peer.calls).toHaveLength(1);
  });

  test('cancelling a run stops its call on the server', async () => {
    let signal;
    const run = (_, given) => (signal = given) && gate().opened;
    await addPeer([{ name: 'wait', run }]);
    const id = await approved('peer__wait');
    await until(() => signal);
    await scene.driver.cancel(id);
    await until(() => signal.aborted, 8000);
    expect((await admin.named('peer')).health).toBe('HEALTHY');
  });

  test('a dead server fails its own calls plainly, and is used again once it is back', async () => {
    const { peer } = await addPeer([{ name: 'send' }]);
    peer.close();
    await runApproved('peer__send');
    expect(scene.lastResult()).toMatch(/was not run.*cannot be reached/);
    expect((await admin.named('peer')).health).toBe('FAILING');
    await peer.reopen();
    expect((await runApproved('peer__send')).sources).toMatchObject([{ text: 'send is done.' }]);
    expect((await admin.named('peer')).health).toBe('HEALTHY');
  });

  test('a silent server holds up no chat and no other server', async () => {
    const { peer, server, input } = await addPeer([{ name: 'a' }], { name: 'slow' });
    await addPeer([{ name: 'b' }]);
    peer.silent = true;
    let ended = false;
    const checking = admin.update(server, input).finally(() => (ended = true));
    expect((await runApproved('peer__b')).sources).toHaveLength(1);
    expect(ended).toBe(false);
    peer.close();
    expect((await checking).health).toBe('FAILING');
  });

  test('a long result is cut and kept whole, and an endless pattern is stopped', async () => {
    const long = 'honey '.repeat(5000);
    const inputSchema = {
      type: 'object',
      properties: { s: { type: 'string', pattern: '^(a+)+$' } },
    };
    await addPeer([{ name: 'long', inputSchema, run: () => saying(long) }]);
    const run = await runApproved('peer__long');
    expect(run.sources[0].text).toHaveLength(20_000);
    expect(String((await downloads(run))[0].bytes)).toBe(long);
    await runUnasked('peer__long', { s: `${'a'.repeat(60)}!` });
    expect(scene.lastResult()).toMatch(/not run.*timed out/);
  });

  test('secrets are sent, stored sealed, and do not follow a changed URL', async () => {
    const secrets = [{ name: 'Authorization', value: `Bearer ${SECRET}\n` }];
    const { peer, server, input } = await addPeer([{ name: 'a' }], { secrets });
    await admin.setTool(server, 'a', { risk: 'READ' });
    expect((await admin.update(server, { ...input, name: 'renamed' })).health).toBe('HEALTHY');
    expect(peer.headers.at(-1).authorization).toBe(`Bearer ${SECRET}`);
    const kept = [
      server,
      await scene.stack.sql('SELECT * FROM mcp_servers'),
      await audited('peer'),
    ];
    expect(JSON.stringify(kept) + scene.stack.logs()).not.toContain(SECRET);

    const elsewhere = await startPeer([{ name: 'a' }]);
    stops.push(elsewhere.close);
    const moved = { ...input, url: elsewhere.url };
    for (const stale of [undefined, [{ name: 'Authorization' }]]) {
      await expect(admin.update(server, moved, stale)).rejects.toThrow(/Enter Authorization again/);
    }
    expect((await admin.update(server, moved, [])).tools).toMatchObject([{ risk: 'EXTERNAL' }]);
    expect(JSON.stringify(elsewhere.headers)).not.toContain(SECRET);
  });

  test('only an instance admin can point at a private address', async () => {
    const { peer, server, input } = await addPeer([{ name: 'a' }]);
    await expect(other.add({ ...input, name: 'b' })).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(other.update(server, { ...input, url: `${peer.url}/2` })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
    const inner = await startPeer([]);
    stops.push(inner.close);
    for (const [index, host] of ['127.0.0.1', 'localhost', '2130706433'].entries()) {
      const url = inner.url.replace('127.0.0.1', host);
      expect(await other.add({ name: `c${index}`, url })).toMatchObject({
        health: 'FAILING',
        lastError: expect.stringContaining('not on the public internet'),
      });
    }
    expect(inner.headers).toEqual([]);
  });

  test.each([
    [{ name: 'a__b', command: 'x' }, [], /name: use letters/],
    [{ name: 'a' }, [], /either a URL/],
    [{ name: 'a', url: 'ftp://127.0.0.1/' }, [], /starts with https/],
    [{ name: 'a', url: 'http://me:pw@127.0.0.1/' }, [], /credentials in a header/],
    [{ name: 'a', url: 'http://127.0.0.1/' }, [{ name: 'Host', value: 'x' }], /sets the header/],
    [{ name: 'a', url: 'http://127.0.0.1/' }, [{ name: 'X', value: 'a\r\nY: b' }], /cannot hold/],
    [{ name: 'a', command: 'x' }, [{ name: 'KEY' }], /Enter a value for KEY/],
  ])('%j with %j is refused', async (input, secrets, message) => {
    await expect(admin.add(input, secrets)).rejects.toThrow(message);
  });
});

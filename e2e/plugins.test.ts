import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { jest } from '@jest/globals';
import { tempFolder, until } from '@waggle/testing';
import { zipSync } from 'fflate';
import { clientOf } from './cli-client.js';
import { startPeer } from './mcp/peer.js';
import { serversOf } from './mcp/servers.js';
import { call, calls, contents, useScene } from './runs/scene.js';

jest.setTimeout(120_000);
const scene = useScene({ env: { TEAM_TOKEN: 'of-the-instance' } });

const EXAMPLE = resolve('examples/plugins/on-call');
const MANIFEST = '.claude-plugin/plugin.json';
const skill = (name, text = 'Do it.') =>
  `---\nname: ${name}\ndescription: Count hives.\n---\n${text}`;
const SOME = { 'skills/count/SKILL.md': skill('count') };
let servers, cli, other;

beforeAll(async () => {
  servers = serversOf(scene.stack.client, scene.stack.workspaceId);
  cli = clientOf(scene.stack);
  other = await scene.stack.join({ role: 'ADMIN' });
});
afterEach(async () => {
  await servers.grant();
  for (const { id } of await installed()) await mutate(`removePlugin(id: "${id}")`);
});

const mutate = (field, client = scene.stack.client) => client.query(`mutation { ${field} }`);
const ask = async (field, fields) =>
  (
    await scene.stack.client.query(
      `{ it: ${field}(workspaceId: "${scene.stack.workspaceId}") ${fields} }`,
    )
  ).it;
const installed = () =>
  ask(
    'plugins',
    '{ id name skills { name error } agents { name profileId } unused { part reason } }',
  );

async function install(files, { replace = false, client = other.client } = {}) {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    Array.isArray(content)
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
  ]);
  const form = new FormData();
  form.set('file', new Blob([zipSync(Object.fromEntries(entries))]), 'My Kit.zip');
  const route = `/api/workspaces/${scene.stack.workspaceId}/plugins?replace=${replace}`;
  const { id } = await client.request('POST', route, form);
  return (await installed()).find((plugin) => plugin.id === id);
}

async function request(text, sending) {
  scene.model.script({ text: 'Hello.' });
  await scene.driver.ask(text, sending);
  return scene.model.requests.at(-1);
}

const offered = async () =>
  (await request('Write the handover note')).tools
    .map((tool) => tool.function.name)
    .filter((name) => /handover|rota/.test(name))
    .sort();

function use(tool, given) {
  scene.model.script(calls(call(tool, given)), { text: 'Done.' });
  return scene.driver.ask('Go on');
}

test('the example is installed from its folder, granted as one, switched off and removed', async () => {
  expect(await cli.json('plugins', 'install', EXAMPLE)).toMatchObject({
    name: 'on-call',
    skills: [{ name: 'handover-note', error: null }],
    servers: [{ name: 'rota', health: 'HEALTHY' }],
    unused: [],
    jobs: [],
  });
  const [{ id, agents }] = await installed();
  const { profileId } = agents[0];
  expect(await offered()).toEqual([]);
  await expect(scene.driver.send('Hi', { profileId })).rejects.toThrow(/plugin:on-call/);

  await servers.grant('plugin:on-call');
  expect(await offered()).toEqual(['rota__on_call', 'skill_handover-note']);
  expect(contents(await request('Hi', { profileId }), 'system')[0]).toContain('Look the rota up');
  await use('skill_handover-note');
  expect(scene.lastResult()).toContain('Still open');
  const rota = await servers.setTool(await servers.named('rota'), 'on_call', { risk: 'READ' });
  expect((await use('rota__on_call', { day: '1970-01-13' })).sources).toMatchObject([
    { text: 'Payments is on call on 1970-01-13.' },
  ]);
  await expect(servers.remove(rota)).rejects.toThrow(/with the plugin/);

  for (const attempt of [
    () => mutate(`setPluginEnabled(id: "${id}", enabled: false) { id }`, other.client),
    () => mutate(`removePlugin(id: "${id}")`, other.client),
    () => install({ [MANIFEST]: { name: 'on-call' }, ...SOME }, { replace: true }),
    () => install({ '.mcp.json': { mine: { command: 'node' } } }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }

  expect((await cli.run('plugins', 'disable', 'on-call')).stdout).toMatch(/^on-call 1.0.0 \(off\)/);
  expect(await offered()).toEqual([]);
  await expect(scene.driver.send('Hi', { profileId })).rejects.toThrow(/archived/);
  await mutate(`setPluginEnabled(id: "${id}", enabled: true) { id }`);
  expect(await offered()).toHaveLength(2);

  await cli.run('plugins', 'remove', 'on-call');
  expect([await installed(), await servers.list(), await offered()]).toEqual([[], [], []]);
  const { items } = await ask('auditLog', '{ items { action subject } }');
  expect(items.filter(({ subject }) => subject === 'on-call').map(({ action }) => action)).toEqual(
    ['removed', 'enabled', 'disabled', 'installed'].map((verb) => `plugin.${verb}`),
  );
});

test("a server's copy of the files is new after an update, and goes with the plugin", async () => {
  const source = readFileSync(join(EXAMPLE, 'server/rota.mjs'), 'utf8');
  const version = (word) => ({
    '.mcp.json': { where: { command: '${CLAUDE_PLUGIN_ROOT}/run.mjs', env: { ROTA_TEAMS: 'A' } } },
    'run.mjs': `#!${process.execPath}\n${source.replace('is on call on ${day}.', `${word} \${process.cwd()}`)}`,
  });
  const answer = async () =>
    (await use('where__on_call', { day: '2027-01-04' })).sources[0].text.split(' ');
  const { client } = scene.stack;
  await install(version('first'), { client });
  await servers.grant('plugin:my-kit');
  await servers.setTool(await servers.named('where'), 'on_call', { risk: 'READ' });
  expect((await answer())[1]).toBe('first');
  const { id } = await install(version('second'), { client, replace: true });
  const [, word, folder] = await answer();
  expect([word, existsSync(folder)]).toEqual(['second', true]);
  await mutate(`removePlugin(id: "${id}")`);
  await until(() => !existsSync(folder));
});

test('what Waggle does not run is named, and a broken part harms no other', async () => {
  const plugin = await install({
    [`kit-main/${MANIFEST}`]: `\uFEFF${JSON.stringify({ name: 'kit', outputStyles: './x' })}\r\n`,
    'kit-main/hooks/hooks.json': {},
    'kit-main/.lsp.json': {},
    'kit-main/commands/go.md': 'Go.',
    'kit-main/skills/count/SKILL.md': skill('count'),
    'kit-main/skills/bad/SKILL.md': 'No fields.',
    'kit-main/agents/审阅.md':
      '---\r\ndescription: Use when: 需要审阅\r\ntools: Read\r\nmodel: opus\r\n---\r\n仔细审阅。',
    'kit-main/agents/empty.md': '---\nname: empty\n---\n',
    'kit-main/.mcp.json': {
      old: { type: 'sse', url: 'http://127.0.0.1/' },
      far: { url: '${HOST}/mcp' },
    },
    '__MACOSX/kit-main/._agents': 'x',
  });
  expect(plugin.agents).toMatchObject([{ name: '审阅' }]);
  expect(plugin.skills.map(({ name, error }) => [name, Boolean(error)]).sort()).toEqual([
    ['bad', true],
    ['count', false],
  ]);
  expect(plugin.unused.map(({ part }) => part)).toEqual([
    'hooks',
    '.lsp.json',
    'commands',
    `${MANIFEST}: outputStyles`,
    'agents/审阅.md: model',
    'agents/empty.md',
    '.mcp.json: old',
    '.mcp.json: far',
  ]);
});

test("an agent gets only the tools that its file allows, and an update's at once", async () => {
  const agentWith = async (fields) => {
    const files = { ...SOME, 'agents/a.md': `---\n${fields}\n---\nReview.` };
    const { agents, unused } = await install(files, { replace: true });
    const { tools } = await request('Count hives', { profileId: agents[0].profileId });
    return { tools: tools.map((tool) => tool.function.name).sort(), unused, ...agents[0] };
  };
  await servers.grant('plugin:*', 'tool:write_file');
  const { tools, unused, profileId } = await agentWith('tools: Glob, Skill, Bash(git diff:*), Fly');
  expect(tools).toEqual(['list_dir', 'read_result', 'skill_count']);
  expect(unused).toMatchObject([{ part: 'agents/a.md: Bash(git diff:*), Fly' }]);
  scene.model.script(calls(call('run_command', { command: 'ls' })), { text: 'Done.' });
  await scene.driver.ask('Go on', { profileId });
  expect(scene.lastResult()).toContain('was not given it');

  const { tools: rest } = await agentWith('disallowedTools:\n  - Write\n  - Bash');
  expect(rest.filter((name) => /_file|^run_co/.test(name))).toEqual(['read_file']);
});

test('a variable is for an admin to enter, and an update sends it to no other URL', async () => {
  const peer = await startPeer([{ name: 'a' }]);
  const version = (url, text) => ({
    '.mcp.json': { mcpServers: { 'Team API': { url, headers: { 'X-Key': '${TEAM_TOKEN}' } } } },
    'agents/helper.md': skill('helper', text),
  });
  try {
    const { agents } = await install(version(peer.url, 'One.'));
    const server = await servers.named('team-api');
    expect(server).toMatchObject({ health: 'FAILING', unsetSecrets: ['X-Key'] });
    const input = { name: 'team-api', url: peer.url, privateNetwork: true };
    await servers.update(server, input, [{ name: 'X-Key', value: 'entered' }]);

    await expect(install(version(peer.url, 'Two.'))).rejects.toThrow(/already installed/);
    expect(await install(version(peer.url, 'Two.'), { replace: true })).toMatchObject({ agents });
    expect((await servers.named('team-api')).health).toBe('HEALTHY');
    expect(new Set(peer.headers.map((headers) => headers['x-key']))).toEqual(new Set(['entered']));
    await servers.grant('plugin:*');
    expect(
      contents(await request('Hi', { profileId: agents[0].profileId }), 'system')[0],
    ).toContain('Two.');

    const sent = peer.headers.length;
    await install(version(`${peer.url}/other`, 'Two.'), { replace: true });
    expect(await servers.named('team-api')).toMatchObject({ unsetSecrets: ['X-Key'] });
    expect(peer.headers).toHaveLength(sent);
  } finally {
    peer.close();
  }
});

test('a zip cannot write outside its folder', async () => {
  const outside = join(tempFolder(), 'escaped.txt');
  const started = { '.mcp.json': { s: { command: process.execPath, args: ['-e', ''] } } };
  const link = [Buffer.from(join(outside, '..')), { os: 3, attrs: 0o120777 << 16 }];
  const climb = `${'../'.repeat(12)}${outside.slice(1)}`;
  for (const files of [
    { [climb]: 'x' },
    { [`skills/${climb}`.replaceAll('/', '\\')]: 'x' },
    { [outside]: 'x' },
    { out: link, 'out/escaped.txt': 'x' },
    { [MANIFEST]: { name: 'kit', skills: '../..' } },
    { [MANIFEST]: { name: '../escaped' } },
  ]) {
    await expect(install({ ...started, ...files }, { client: scene.stack.client })).rejects.toThrow(
      /leads out|is a link|plugin's name/,
    );
  }
  expect([existsSync(outside), await installed(), await servers.list()]).toEqual([false, [], []]);

  mkdirSync(join(cli.cwd, 'linked'));
  symlinkSync(EXAMPLE, join(cli.cwd, 'linked/skills'));
  expect((await cli.run('plugins', 'install', 'linked')).stderr).toMatch(/not a plain file/);
});

test.each([
  [{ 'hooks/hooks.json': {} }, /no skills.*does not use hooks/],
  [{ ...SOME, '.mcp.json': '{' }, /\.mcp\.json is not valid JSON/],
  [
    {
      'agents/a.md': '---\njob: pilot\n---\nGo.',
      '.mcp.json': { s: { url: 'http://127.0.0.1/' } },
    },
    /no job "pilot"/,
  ],
])('a refused plugin leaves nothing behind (%#)', async (files, message) => {
  await expect(install(files)).rejects.toThrow(message);
  expect([await installed(), await servers.list()]).toEqual([[], []]);
});

import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startStack, tempFolder, until } from '@waggle/testing';
import { clientOf } from '../cli-client.js';
import {
  contract,
  documentedSkill,
  listSkills,
  scriptSkill,
  trySkill,
  uploadSkills,
  writeFiles,
  zipOf,
} from './skill-files.js';

const host = tempFolder();
const folder = join(host, 'skills');
let stack;

beforeAll(async () => {
  mkdirSync(folder);
  stack = await startStack({ env: { WAGGLE_SKILLS_DIR: folder, WAGGLE_SANDBOX: 'just-bash' } });
}, 180_000);
afterAll(() => stack?.stop());

const named = async (name, where = stack) =>
  (await listSkills(where)).filter((skill) => skill.name === name);
const loaded = (name) => until(async () => (await named(name)).some(({ error }) => !error));

const SAVE = `mutation ($workspaceId: ID!, $name: String!, $files: [SkillFileInput!]!, $at: ID) {
  saveSkill(workspaceId: $workspaceId, name: $name, files: $files, expectedRevision: $at) { name revision }
}`;
const save = async (name, files, at) =>
  (await stack.client.query(SAVE, { workspaceId: stack.workspaceId, name, files, at })).saveSkill;

test('the offline model uses a skill that clearly matches, and says when one needs a model', async () => {
  const answer = async (text) => (await stack.driver.ask(text)).answer;
  expect(await answer('Convert 5 miles to km')).toContain('5 mi = 8.04672 km [1]');
  expect(await answer('100华氏度是多少摄氏度？')).toContain('100 °F = 37.777778 °C [1]');
  const fields = { execution_mode: 'generated', argument_resolver: 'message' };
  await uploadSkills(stack, { 'primes.md': contract({ description: 'Lists prime numbers', ...fields }) });
  expect(await answer('Prime numbers below 50')).toContain('needs a language model');
});

test.each([
  ['how many pounds are in 1,200.5 kg', { value: 2646.6495, unit: 'lb' }],
  ['32 °F in Celsius', { value: 0 }],
  ['1,5 km in miles', { status: 'needs_input' }],
  ['2 million metres in km', { status: 'needs_input' }],
  ['10 square metres in square feet', { status: 'not_found' }],
  ['3 kg in litres', { status: 'not_found' }],
])('convert-units reads %j', async (message, expected) => {
  const { output } = await trySkill(stack, 'convert-units', { message });
  expect(JSON.parse(output)).toMatchObject(expected);
});

test('changes on disk show, and a broken skill harms no other', async () => {
  writeFiles(folder, {
    ...scriptSkill('hello', 'return 1'),
    'date-math.md': 'Not a contract',
    'tool.md': contract({ description: 'D', execution_mode: 'builtin_tool', executor: 'fly' }),
  });
  await loaded('hello');
  await until(async () => /no tool fly/.test((await named('tool'))[0]?.error));
  expect((await named('date-math')).map(({ origin, error }) => [origin, !error]).sort()).toEqual([
    ['BUILT_IN', true],
    ['INSTANCE', false],
  ]);
  writeFiles(folder, scriptSkill('hello', 'return 2'));
  await until(async () => (await trySkill(stack, 'hello')).output === '2');
  rmSync(join(folder, 'hello'), { recursive: true });
  await until(async () => (await named('hello')).length === 0);
});

test("only an instance skill reaches the host's files, and never secret ones", async () => {
  writeFiles(host, { 'facts/a.txt': 'outside', 'facts/.env': 'KEY=1', 'b.txt': 'beside' });
  const code = `return [fs.readdirSync('facts'), fs.readFileSync('b.txt', 'utf8')]`;
  const fields = { data_paths: `${join(host, 'facts')}, ../../b.txt` };
  writeFiles(folder, {
    ...scriptSkill('hosted', code, fields),
    ...scriptSkill('nosy', 'return 1', { data_paths: stack.dataDir }),
  });
  await Promise.all(['hosted', 'nosy'].map(loaded));
  expect((await trySkill(stack, 'hosted')).output).toBe('[["a.txt"],"beside"]');
  expect((await trySkill(stack, 'nosy')).text).toMatch(/is private/);

  await uploadSkills(stack, scriptSkill('uploaded', code, fields));
  expect(await trySkill(stack, 'uploaded')).toMatchObject({
    ok: false,
    text: expect.stringContaining("outside the skill's folder"),
  });
});

test('a zip that leads out of its folder stores and writes nothing', async () => {
  for (const path of ['../../escaped.txt', join(host, 'escaped.txt')]) {
    const files = { ...scriptSkill('slip', 'return 1'), [path]: 'x' };
    await expect(uploadSkills(stack, files)).rejects.toThrow(/leads out of its folder/);
  }
  await expect(save('primes', [{ path: '../escaped.txt', text: 'x' }])).rejects.toThrow(/leads out/);
  expect(await named('slip')).toEqual([]);
  expect(readdirSync(host)).not.toContain('escaped.txt');
});

test("a workspace's skills are its own, are edited without lost updates, and are audited", async () => {
  const { client, workspaceId } = stack;
  const files = scriptSkill('convert-units', 'return "ours"');
  expect(await uploadSkills(stack, files)).toEqual(['convert-units']);
  await expect(uploadSkills(stack, files)).rejects.toMatchObject({ code: 'CONFLICT' });
  await uploadSkills(stack, files, '?replace=true');
  expect(await named('convert-units')).toMatchObject([{ origin: 'WORKSPACE', replaces: 'BUILT_IN' }]);
  const { createWorkspace } = await client.query('mutation { createWorkspace(name: "Other") { id } }');
  const other = { client, workspaceId: createWorkspace.id };
  expect(await named('convert-units', other)).toMatchObject([{ origin: 'BUILT_IN' }]);

  const { revision } = await save('convert-units', [{ path: 'a.js', text: 'console.log(7)' }]);
  const head = { name: 'seven', description: 'D', execution_mode: 'deterministic', executor: 'a.js' };
  await save('convert-units', [{ path: 'convert-units.md', text: contract(head) }], revision);
  await expect(save('seven', [], revision)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect((await trySkill(stack, 'seven')).output).toBe('7');

  await client.query('mutation ($workspaceId: ID!) { deleteSkill(workspaceId: $workspaceId, name: "seven") }', { workspaceId });
  expect(await named('seven')).toEqual([]);
  const { auditLog } = await client.query(
    'query ($workspaceId: ID!) { auditLog(workspaceId: $workspaceId, first: 5) { items { action } } }',
    { workspaceId },
  );
  expect(auditLog.items.map(({ action }) => action).reverse()).toEqual(
    ['added', 'replaced', 'changed', 'changed', 'deleted'].map((verb) => `skill.${verb}`),
  );
});

test('the command starts, checks, lists and tries skills', async () => {
  const cli = clientOf(stack, { WAGGLE_SKILLS_DIR: folder });
  const created = await cli.run('skills', 'new', 'mine');
  expect(created.stdout.trim()).toBe(join(folder, 'mine', 'mine.md'));
  await loaded('mine');
  expect((await cli.run('skills', 'try', 'mine', '2 km in m')).stdout).toContain('"value":2000');
  expect((await cli.run('skills', 'list')).stdout).toMatch(/^tool +instance +BROKEN .*no tool fly/m);
  expect(await cli.run('skills', 'check')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAULT +date-math\.md[^]*ok +mine\/mine\.md/),
  });
  writeFileSync(join(host, 'example.zip'), zipOf(documentedSkill()));
  expect(await runCli(['skills', 'check', 'example.zip'], { cwd: host })).toMatchObject({ code: 0 });
});

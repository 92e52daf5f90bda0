import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientOf } from './cli-client.js';
import { writingFiles } from './runs/outputs.js';
import { call, calls, useScene } from './runs/scene.js';

const scene = useScene();

let cli;
beforeAll(() => {
  cli = clientOf(scene.stack);
});

const inWorkspace = (mutation) =>
  scene.stack.client.query(`mutation ($w: ID!) { made: ${mutation} }`, {
    w: scene.stack.workspaceId,
  });

test('an agent is picked by name, and its conversation keeps it', async () => {
  const { made } = await inWorkspace(
    'createProfile(workspaceId: $w, content: {name: "Ida Bee", job: "general", soul: "Calm."}) { id }',
  );
  await scene.stack.client.query('mutation ($id: ID!) { publishProfile(id: $id) { id } }', made);
  scene.model.respondWith(() => ({ text: 'Yes.' }));

  expect(await cli.run('ask', '--agent', 'Eve', 'Hi')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('You can use: Waggle, Ida Bee.'),
  });
  const asked = await cli.run('ask', '--agent', 'ida bee', 'Hi');
  expect(asked.stderr).toContain('Answered by Ida Bee, version 1');
  const chat = await cli.pipe('/agent\nAgain\n/agent waggle\nAnd you?\n', 'chat', '--continue');
  expect(chat.stdout).toMatch(/^ {2}Waggle: .*\n\* Ida Bee\n/);
  const calm = scene.model.requests.map(({ messages }) => messages[0].content.includes('Calm.'));
  expect(calm).toEqual([true, true, false]);
}, 120_000);

test('blocks are printed, and downloads are saved without harm', async () => {
  const grid = {
    columns: ['hive', 'kg'],
    rows: [
      ['北区', 12.5],
      ['a|b\n', null],
    ],
  };
  const files = {
    'a.block.json': { type: 'table', title: 'Honey', totalRows: 9, ...grid },
    'b.block.json': { type: 'chart', kind: 'bar', x: 'hive', y: ['kg'], ...grid },
    'c.block.json': { type: 'steps', steps: [{ label: 'Weigh', detail: 'twice' }] },
    '.profile': 'Dots',
    'notes.txt': '蜂蜜',
  };
  scene.model.script(writingFiles(files), { text: 'Here.' });
  const { stdout } = await cli.run('ask', 'Show it');
  expect(stdout).toContain(
    'Honey\n| hive | kg   |\n| ---- | ---- |\n| 北区 | 12.5 |\n| a\\|b |      |\n\nThe first 2 of 9 rows.',
  );
  expect(stdout).toContain('(Chart: bar, kg by hive.');
  expect(stdout).toContain('- [x] Weigh: twice');

  const [, id] = /waggle runs download (\S+)/.exec(stdout);
  const one = await cli.run('runs', 'download', id, 'notes.txt', '-o', 'out');
  expect(one).toMatchObject({ code: 0, stdout: 'out/notes.txt\n' });
  await cli.pipe('/save out\n', 'chat', '--continue');
  const out = join(cli.cwd, 'out');
  expect(readdirSync(out).sort()).toEqual(['_profile', 'notes (2).txt', 'notes.txt']);
  expect(readFileSync(join(out, 'notes (2).txt'), 'utf8')).toBe('蜂蜜');
}, 120_000);

test('the asker learns who must approve, and the approver decides without the conversation', async () => {
  await inWorkspace('setSecondPerson(workspaceId: $w, rule: ALWAYS) { workspaceId }');
  const ann = await scene.stack.join({ username: 'Ann' });
  const write = { path: 'a.md', content: 'Honey', approval_reason: 'To keep a note' };
  scene.model.script(calls(call('write_file', write)), { text: 'Noted.' });
  const hers = clientOf(scene.stack, { WAGGLE_TOKEN: ann.client.token });
  const asked = await hers.pipe('y\n', 'ask', '--on-approval', 'prompt', 'Note my quokka');
  expect(asked.code).toBe(3);
  expect(asked.stderr).toContain('Only admin can let it run.\n  [n]o: deny it\n  [l]ater');
  expect(asked.stderr).not.toContain('approvals approve');

  const { stdout } = await cli.run('approvals');
  expect(stdout).toMatch(/of Ann\n[^]*│ To keep a note/);
  expect(stdout).not.toContain('quokka');
  const [, id] = /approvals approve (\S+)/.exec(stdout);
  const decided = await cli.run('approvals', 'approve', id);
  expect(decided).toMatchObject({ code: 0, stderr: 'Decision on the call of Ann: approved.\n' });
  expect((await ann.driver.ended(decided.stdout.trim())).answer).toBe('Noted.');
}, 120_000);

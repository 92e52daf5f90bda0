import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { attachFolder, git, putFiles } from '@waggle/testing';
import { call, CANARY, edit, failed, KEY, read, useSite, worked, write } from './site.js';

const site = useSite();
const at = (...names) => join(site.root, ...names);
const attach = (path, name) => attachFolder(site.stack, path, name);
const setup = async () =>
  (
    await site.stack.client.query(
      'query ($id: ID!) { folderSetup(workspaceId: $id) { roots folders { id name path repository fault } } }',
      { id: site.stack.workspaceId },
    )
  ).folderSetup;

beforeAll(async () => {
  putFiles(site.outside, { 'elsewhere/a.txt': CANARY, 'root-twin/a.txt': CANARY });
  putFiles(at('docs'), { 'bees.md': 'Drones have no sting.\n', '.env': CANARY, deploy: KEY });
  putFiles(site.root, {
    '手册/指南.md': '蜂王每天产卵。\n',
    '.ssh/a.txt': CANARY,
    'free/a.txt': 'a',
  });
  symlinkSync('../elsewhere', at('way-out'));
  symlinkSync('../../elsewhere/a.txt', at('docs', 'out.txt'));
  symlinkSync('bees.md', at('docs', 'link.md'));
  await attach(`${at('docs')}/`);
  await attach(at('free', '..', '手册'));
});

test('only a folder under the roots can be attached, by its real path', async () => {
  mkdirSync(at('empty'));
  git(at('empty'), ['init', '-q']);
  git(site.outside, ['init', '-q', 'hidden']);
  git(join(site.outside, 'hidden'), ['commit', '-q', '--allow-empty', '-m', 'Start']);
  putFiles(at('pointer'), { '.git': `gitdir: ${site.outside}/hidden/.git\n` });
  for (const [path, name, cause] of [
    [join(site.outside, 'elsewhere'), 'x', 'lies under'],
    [`${site.root}/../elsewhere`, 'x', 'lies under'],
    [`${site.root}-twin`, 'x', 'lies under'],
    [at('way-out'), 'x', 'lies under'],
    [at('missing'), 'x', 'lies under'],
    [at('docs', 'bees.md'), 'x', 'lies under'],
    ['docs', 'x', 'lies under'],
    [`${at('free')}\0`, 'x', 'lies under'],
    [at('data', 'workspace'), 'x', 'data folder'],
    [at('.ssh'), 'x', 'holds secrets'],
    [at('empty'), 'x', 'at least one commit'],
    [at('pointer'), 'x', 'leads out'],
    [at('free'), '../x', 'name:'],
    [at('free'), 'secrets', 'secret files'],
    [at('free'), 'policies', 'own folder has'],
    [at('free'), 'DOCS', 'is attached as'],
  ]) {
    await expect(attach(path, name)).rejects.toThrow(cause);
  }
  expect((await setup()).folders).toMatchObject([
    { name: 'docs', path: at('docs'), repository: false, fault: null },
    { name: '手册', path: at('手册') },
  ]);
});

test('every tool sees them beside the own folder, and none sees a secret', async () => {
  const code =
    'const fs = require("fs"); console.log(fs.readdirSync("docs").join(), fs.readFileSync("手册/指南.md", "utf8"))';
  const { results, told } = await site.run([
    [
      call('list_dir'),
      call('list_dir', { path: 'docs' }),
      read('project-notes.md'),
      call('search_knowledge', { query: `drones 蜂王 ${CANARY}` }),
      call('run_command', { command: 'cat docs/bees.md; grep -r . docs' }),
      call('run_code', { language: 'javascript', code }),
      ...['docs/.env', 'docs/out.txt', 'docs/deploy', 'docs/../../free/a.txt'].map(read),
    ],
  ]);
  expect(told[0]).toMatch(/^docs\/\n手册\/\n[^]*project-notes\.md/);
  expect(told[1]).toMatch(/^docs\/bees\.md .*\ndocs\/deploy .*\ndocs\/link\.md .*$/);
  expect(results[2].ok).toBe(true);
  expect(told[3]).toMatch(/Drones have no sting/);
  expect(told[3]).toMatch(/蜂王每天产卵/);
  expect(told[4]).toContain('Drones have no sting');
  expect(results[5]).toEqual(worked('bees.md,deploy,link.md 蜂王每天产卵'));
  expect(results.slice(6).map(({ ok }) => ok)).toEqual([false, false, false, false]);
  expect(told.join()).not.toContain(CANARY);
  expect(site.offered()).toContain('edit_file');
  expect(site.offered()).not.toContain('git_status');
});

test("another workspace has only what is attached to it, and never Waggle's data", async () => {
  const { client } = site.stack;
  const { createWorkspace } = await client.query(
    'mutation { createWorkspace(name: "Two") { id } }',
  );
  const other = { client, workspaceId: createWorkspace.id };
  const sending = { workspaceId: other.workspaceId, profileId: null };
  expect((await site.run([call('list_dir')], sending)).told).toEqual(['There are no files here.']);
  expect(site.offered()).not.toContain('write_file');

  await attachFolder(other, site.root, 'all');
  const { results, told } = await site.run(
    [
      call('list_dir'),
      call('list_dir', { path: 'all' }),
      write('top.md', 'x'),
      write('all/free/b.md', 'b'),
    ],
    sending,
  );
  expect(told[0]).toBe('all/');
  expect(told[1]).not.toMatch(/data|ssh|way-out/);
  expect(results.slice(2)).toEqual([failed('one of all/'), worked('Created all/free/b.md')]);
  expect(readFileSync(at('free', 'b.md'), 'utf8')).toBe('b');
});

test('a folder that has become a link is gone at its next use, and detaching is audited', async () => {
  const id = await attach(putFiles(at('moved'), { 'a.txt': 'Here' }));
  renameSync(at('moved'), at('moved-away'));
  symlinkSync('../elsewhere', at('moved'));
  const { results } = await site.run([read('moved/a.txt'), write('moved/b.txt', 'x')]);
  expect(results).toEqual([failed('There is no'), failed('has become a link')]);
  expect(existsSync(join(site.outside, 'elsewhere', 'b.txt'))).toBe(false);
  expect((await setup()).folders.find((folder) => folder.id === id).fault).toMatch(/link/);

  await site.stack.client.query('mutation ($id: ID!) { detachFolder(id: $id) }', { id });
  const entries = await site.stack.sql("SELECT action FROM audit_entries WHERE subject = 'moved'");
  expect(entries.map(({ action }) => action).sort()).toEqual(
    ['attached', 'attached', 'detached', 'detached'].map((verb) => `folder.${verb}`),
  );
});

describe('edit_file', () => {
  test('shows its diff, and keeps line endings, encoding and mode', async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    putFiles(at('docs'), { 'run.sh': utf16('one\r\ntwo\r\nthree\r\n') });
    chmodSync(at('docs', 'run.sh'), 0o750);
    const { previews, results } = await site.run([
      edit('docs/run.sh', 'two\nthree', '二\n$&\nthree'),
    ]);
    expect(previews).toEqual([
      '--- a/docs/run.sh\n+++ b/docs/run.sh\n@@ -1,3 +1,4 @@\n one\n-two\n+二\n+$&\n three\n',
    ]);
    expect(results).toEqual([worked('Edited docs/run.sh')]);
    expect(readFileSync(at('docs', 'run.sh'))).toEqual(utf16('one\r\n二\r\n$&\r\nthree\r\n'));
    expect(statSync(at('docs', 'run.sh')).mode & 0o777).toBe(0o750);
  });

  test("a page's source can be read, also if it has no text", async () => {
    const [page, app] = ['<h1 class="a">Bees</h1>', '<script src="app.js"></script>'];
    putFiles(at('docs'), { 'page.html': page, 'app.html': app });
    const source = (name) => call('read_file', { path: `docs/${name}`, source: true });
    const { results } = await site.run([
      [read('docs/page.html'), read('docs/app.html')],
      ['page.html', 'app.html', 'deploy', '.env'].map(source),
    ]);
    expect(results).toEqual([
      worked('set source to true'),
      failed('set source to true'),
      worked(page),
      worked(app),
      failed('private key'),
      failed('There is no'),
    ]);
  });

  test('asks nobody about an edit that cannot be made', async () => {
    const { previews, results } = await site.run([
      [
        edit('docs/bees.md', 'wasps', 'x'),
        edit('docs/bees.md', 'n', 'x'),
        edit('docs/link.md', 'Drones', 'x'),
        edit('docs/.env', 'c', 'x'),
        edit('docs/deploy', 'BEGIN', 'x'),
      ],
    ]);
    expect(previews).toEqual([]);
    expect(results).toEqual(
      ['not in the file', 'more than once', 'link', 'hidden', 'private key'].map(failed),
    );
  });

  test('is refused if the lines around it change after approval, but not if they only move', async () => {
    const lines = 'a\nb\nc\nd\ntarget\ne\n';
    for (const [meanwhile, outcome, after] of [
      [lines.replace('d', 'D'), failed('since it was approved'), lines.replace('d', 'D')],
      [`new\n${lines}`, worked('Edited'), `new\n${lines.replace('target', 'hit')}`],
    ]) {
      putFiles(at('docs'), { 'race.txt': lines });
      const id = await site.send([edit('docs/race.txt', 'target', 'hit')]);
      await site.stack.driver.asking(id);
      putFiles(at('docs'), { 'race.txt': meanwhile });
      expect((await site.finish(id)).results).toEqual([outcome]);
      expect(readFileSync(at('docs', 'race.txt'), 'utf8')).toBe(after);
    }
  });
});

import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  attachFolder,
  git,
  makeRepository,
  putFiles,
  registerCommand,
  until,
} from '@waggle/testing';
import {
  call,
  CANARY,
  edit,
  failed,
  KEY,
  newFolder,
  PROJECT,
  read,
  useSite,
  worked,
  write,
} from './site.js';

const site = useSite();

async function attach(name, files = PROJECT) {
  const path = makeRepository(join(site.root, name), files);
  return { path, folderId: await attachFolder(site.stack, path) };
}

/** Of every file, those of .git included. */
const fingerprint = (folder) =>
  execFileSync('sh', ['-c', 'find . -type f -exec cksum {} + | sort'], {
    cwd: folder,
    encoding: 'utf8',
  });

/** Gives a copy of the checkout with the conversation's patch applied. */
async function applied(path, worktree) {
  const copy = newFolder();
  cpSync(path, copy, { recursive: true });
  git(copy, ['apply'], await site.patch(worktree));
  return copy;
}

test('an engineer mends a failing test, commits, and its patch applies', async () => {
  const { path, folderId } = await attach('app');
  await registerCommand(site.stack, { name: 'test', command: 'npm test', folderId, trusted: true });
  const before = fingerprint(path);
  const { results, previews, told, conversationId } = await site.run([
    call('cmd_test'),
    read('app/sum.js'),
    edit('app/sum.js', 'a - b', 'a + b'),
    call('cmd_test'),
    edit('app/sum.js', 'start = 1', 'start = 0'),
    call('cmd_test'),
    call('git_status'),
    call('git_diff'),
    call('git_commit', { message: '--amend the sum' }),
    call('git_log'),
    call('git_commit', { message: 'Again' }),
  ]);
  expect(results).toEqual([
    failed('sum is wrong'),
    worked('a - b'),
    worked(),
    failed('start is wrong'),
    worked(),
    worked('All is well'),
    worked('changed: app/sum.js'),
    worked('+export const sum = (a, b) => a + b;'),
    worked('Committed'),
    worked(),
    failed('no uncommitted change'),
  ]);
  expect(told[9]).toMatch(/admin: --amend the sum\n.* Test: Start$/);
  expect(previews[0]).toMatch(/^\$ npm test\n/);
  expect(previews.at(-1)).toContain('+export const start = 0;');

  const [worktree] = await site.worktrees(conversationId);
  expect(worktree).toMatchObject({
    branch: expect.stringMatching(/^waggle\//),
    commits: 1,
    files: [{ path: 'sum.js', change: 'CHANGED' }],
  });
  const cwd = await applied(path, worktree);
  expect(execFileSync('node', ['test.js'], { cwd, encoding: 'utf8' })).toBe('All is well\n');
  expect(fingerprint(path)).toBe(before);

  const looks = [
    read('app/sum.js'),
    call('search_knowledge', { query: 'export const start' }),
    call('run_command', { command: 'cat app/sum.js' }),
    call('run_code', {
      language: 'javascript',
      code: 'console.log(require("fs").readFileSync("app/sum.js", "utf8"))',
    }),
  ];
  expect((await site.run([looks], { conversationId })).results).toEqual(
    looks.map(() => worked('a + b')),
  );
  expect((await site.run([looks])).results).toEqual(looks.map(() => worked('a - b')));
}, 120_000);

test('tasks share the worktree, which edits at once all reach', async () => {
  const text = Array.from({ length: 30 }, (_, line) => `line ${line}.\n`).join('');
  await attach('shared', { 'a.txt': text });
  const { conversationId } = await site.run([
    [edit('shared/a.txt', 'line 1.', 'one\nmore'), edit('shared/a.txt', 'line 20.', 'twenty')],
  ]);
  const tasks = [{ name: 'look', goal: 'Look at the file.' }];
  const id = await site.send([call('run_tasks', { tasks }), read('shared/a.txt')], {
    conversationId,
  });
  const { sources, tasks: done } = await site.stack.driver.ended(id);
  expect(done).toMatchObject([{ status: 'COMPLETED' }]);
  expect(sources[0].text).toMatch(/one\nmore[^]*twenty/);
});

test('the patch holds new, binary, deleted and ignored files, and fits a checkout with changes', async () => {
  const { path, folderId } = await attach('mixed', {
    '.gitignore': '*.log\nnode_modules\n',
    'old.txt': 'Old\n',
    'a.txt': 'A\r\n',
    swap: 'x',
  });
  putFiles(path, { 'a.txt': 'Uncommitted\r\n', 'node_modules/dep/index.js': 'Installed' });
  const command =
    "cat node_modules/dep/index.js; printf '\\211PNG\\0\\377' > logo.png; rm old.txt; echo > junk.log; ln -sf a.txt swap";
  await registerCommand(site.stack, { name: 'make', command, folderId, trusted: true });
  const { results, conversationId } = await site.run([
    call('cmd_make'),
    edit('mixed/a.txt', 'Uncommitted', 'Edited\ntwice'),
    write('mixed/-新 "文件".log', 'New'),
  ]);
  expect(results).toEqual([worked('Installed'), worked(), worked()]);
  const copy = await applied(path, (await site.worktrees(conversationId))[0]);
  expect(readFileSync(join(copy, 'logo.png')).toString('hex')).toBe('89504e4700ff');
  expect(readFileSync(join(copy, 'swap'), 'utf8')).toBe('Edited\r\ntwice\r\n');
  expect(readFileSync(join(copy, '-新 "文件".log'), 'utf8')).toBe('New');
  expect(['old.txt', 'junk.log'].filter((name) => existsSync(join(copy, name)))).toEqual([]);
});

test('git runs no program, whatever the repository and the model say', async () => {
  const path = makeRepository(join(site.root, 'armed'), { 'a.txt': 'A\n' });
  const mark = join(site.outside, 'ran');
  const script = `#!/bin/sh\ntouch ${mark}\n`;
  for (const name of [
    'pre-commit',
    'post-checkout',
    'post-index-change',
    'reference-transaction',
  ]) {
    putFiles(path, { [`.git/hooks/${name}`]: script });
    chmodSync(join(path, '.git/hooks', name), 0o755);
  }
  const keys = [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.x.textconv',
    'filter.x.clean',
    'filter.x.smudge',
  ];
  for (const key of keys) git(path, ['config', key, `touch ${mark}; cat`]);
  await attachFolder(site.stack, path);

  const { results } = await site.run([
    call('git_status', { path: 'armed' }),
    write('armed/.gitattributes', '* filter=x diff=x text eol=crlf\n'),
    edit('armed/a.txt', 'A', 'B'),
    call('git_diff', { path: 'armed' }),
    call('git_commit', { path: 'armed', message: 'Go' }),
    [
      call('git_log', { path: `armed/--output=${mark}` }),
      call('git_diff', { path: `armed/--output=${mark}` }),
      call('git_diff', { path: 'armed', commit: `--output=${mark}` }),
      write('armed/.git/config', 'x'),
      write('armed/sub/.GIT', 'x'),
    ],
  ]);
  expect(results.map(({ ok }) => ok)).toEqual([...Array(7).fill(true), false, false, false]);
  expect(existsSync(mark)).toBe(false);
  git(path, ['status']);
  expect(existsSync(mark)).toBe(true);
});

test('no diff, log, patch or command shows a secret file', async () => {
  const { path, folderId } = await attach('locked', {
    '.env': CANARY,
    'secrets/a.md': CANARY,
    deploy: KEY,
    'a.txt': 'Open\n',
  });
  const first = git(path, ['rev-parse', 'HEAD']).trim();
  putFiles(path, { 'a.txt': CANARY });
  const stash = git(path, ['stash', 'create']).trim();
  putFiles(path, {
    'a.txt': 'Open\n',
    '.env': `${CANARY} 2`,
    deploy: `${KEY}more\n`,
    'new.pem': CANARY,
  });
  await registerCommand(site.stack, {
    name: 'dump',
    command: 'grep -r . .',
    folderId,
    trusted: true,
  });
  const { results, told, previews, conversationId } = await site.run([
    [
      call('git_diff', { path: 'locked' }),
      call('git_diff', { path: 'locked', commit: first }),
      call('git_diff', { path: 'locked', commit: stash }),
      call('git_log', { path: 'locked/.env' }),
    ],
    edit('locked/a.txt', 'Open', 'Wide open'),
    call('cmd_dump'),
    call('git_commit', { path: 'locked', message: 'Open up' }),
  ]);
  expect(results).toEqual([
    worked('private key'),
    worked('+Open'),
    failed('no commit'),
    failed('There is no'),
    worked(),
    worked('Wide open'),
    worked(),
  ]);
  const [worktree] = await site.worktrees(conversationId);
  expect(worktree.files).toMatchObject([{ path: 'a.txt' }]);
  expect([...told, ...previews, await site.patch(worktree)].join()).not.toContain(CANARY);
  expect(told.slice(0, 2).join()).not.toMatch(/\.env|secrets|pem/);
});

test('a commit is refused if the files have changed since its approval', async () => {
  await attach('late');
  const { driver } = site.stack;
  const { conversationId } = await site.run([write('late/a.txt', 'A')]);
  const step = [call('git_commit', { path: 'late', message: 'A' }), write('late/b.txt', 'B')];
  const id = await site.send([step], { conversationId });
  const { pendingApprovals } = await driver.asking(id, 2);
  await driver.decide(pendingApprovals[1].id, true);
  await until(async () => (await site.worktrees(conversationId))[0].files.length === 2);
  expect((await site.finish(id)).results).toEqual([failed('since this was approved'), worked()]);
});

test('work outlasts the disk and the attachment, and goes only when its owner says so', async () => {
  const { path, folderId } = await attach('kept');
  const { client, dataDir } = site.stack;
  const code = 'require("fs").writeFileSync("note.txt", "x")';
  const { conversationId: id } = await site.run([
    write('kept/a.txt', 'Committed'),
    call('git_commit', { path: 'kept', message: 'Keep this' }),
    write('kept/b.txt', 'Not yet'),
    call('run_code', { language: 'javascript', code }),
  ]);
  const [copies, scratch] = ['worktrees', 'scratch'].map((kind) => join(dataDir, kind, id));
  rmSync(copies, { recursive: true });
  const looks = [
    read('kept/b.txt'),
    call('git_log', { path: 'kept' }),
    call('git_status', { path: 'kept' }),
  ];
  const { results } = await site.run([looks], { conversationId: id });
  expect(results).toEqual(['Not yet', 'Keep this', 'added: kept/b.txt'].map(worked));

  await client.query('mutation ($folderId: ID!) { detachFolder(id: $folderId) }', { folderId });
  await until(() => !existsSync(copies));
  const copy = await applied(path, (await site.worktrees(id))[0]);
  expect(readFileSync(join(copy, 'a.txt'), 'utf8')).toBe('Committed');

  const clear = (discard) =>
    client.query(
      'mutation ($id: ID!, $discard: Boolean) { clearConversationFiles(id: $id, discardChanges: $discard) { id } }',
      { id, discard },
    );
  await expect(clear()).rejects.toThrow('has changes to kept');
  expect(existsSync(scratch)).toBe(true);
  await clear(true);
  await until(() => !existsSync(scratch));
  expect(await site.worktrees(id)).toEqual([]);
});

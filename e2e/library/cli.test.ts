import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startStack } from '@waggle/testing';
import { clientOf } from '../cli-client.js';

let stack;
beforeAll(async () => {
  stack = await startStack({ processes: [['gateway', 'intake']] });
}, 180_000);
afterAll(() => stack?.stop());

test('waggle files keeps and searches the library', async () => {
  const cli = clientOf(stack);
  const files = (...args) => cli.run('files', ...args);
  const contents = {
    'empty.md': '',
    'jars.md': '# Jars\n\nA jar costs 7.',
    'new.md': 'A jar costs 9.',
  };
  for (const [name, text] of Object.entries(contents)) writeFileSync(join(cli.cwd, name), text);

  expect(await files('add', 'empty.md', 'jars.md')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^\S+ {2}v1 {2}jars.md\n$/),
    stderr: expect.stringContaining('Cannot read empty.md'),
  });
  expect((await files('search', 'jar', 'cost')).stdout).toBe(
    'jars.md, Jars\n  # Jars A jar costs 7.\n',
  );
  expect((await files('replace', 'jars.md', 'new.md')).stdout).toContain('v2  jars.md');
  await files('get', 'jars.md', '-o', 'saved.md');
  expect(readFileSync(join(cli.cwd, 'saved.md'), 'utf8')).toBe(contents['new.md']);

  await files('remove', 'jars.md');
  expect(await files('delete', 'jars.md')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has no'),
  });
  const [newest] = await cli.json('files', 'list', '--mine');
  await files('delete', newest.id);
  expect((await files('list', '--mine')).stdout).toMatch(
    /^\S+ {2}v1 {2}jars.md\n\S+ {2}v1 {2}empty.md \(failed\)\n$/,
  );
}, 120_000);

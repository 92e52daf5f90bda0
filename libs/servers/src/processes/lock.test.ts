import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { thisProcess } from './identity.js';
import { holdersOf, tryLock } from './lock.js';

const folder = mkdtempSync(join(tmpdir(), 'waggle-lock-'));
const lock = join(folder, 'lock');
afterAll(() => rmSync(folder, { recursive: true }));

test('a lock has one holder at a time', () => {
  const release = tryLock(lock);
  expect(holdersOf(lock)).toEqual([thisProcess()]);
  expect(tryLock(lock)).toBeUndefined();
  release();
  expect(holdersOf(lock)).toEqual([]);
});

test.each([`${process.pid}-0000000000000000`, '0-0', '-1-0', '.DS_Store'])(
  'the entry %s holds nothing',
  (entry) => {
    writeFileSync(join(lock, entry), '');
    const release = tryLock(lock);
    expect(holdersOf(lock)).toEqual([thisProcess()]);
    release();
  },
);

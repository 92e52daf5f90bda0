import { isAbsolute, relative, resolve } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { storablePath } from './paths.js';
import { unzip } from './unzip.js';

const LIMITS = { WAGGLE_BUNDLE_MAX_BYTES: 100_000, WAGGLE_BUNDLE_MAX_FILES: 10 };
const TEXT = new Uint8Array(Buffer.from('text'));
const zip = (files) => Buffer.from(zipSync(files));

test('a zip gives its files, without litter and whatever wrote their paths', async () => {
  const names = ['a\\b.md', './c/数据.csv', '__MACOSX/a/._b.md', 'a/.DS_Store'];
  const { files } = await unzip(zip(Object.fromEntries(names.map((name) => [name, TEXT]))), LIMITS);
  expect(files.map(({ path }) => path)).toEqual(['a/b.md', 'c/数据.csv']);
  expect(String(await files[0].read())).toBe('text');
});

test.each([
  ['a parent folder', { '../x': TEXT }, /leads out/],
  ['a parent folder further in', { 'a/../../x': TEXT }, /leads out/],
  ['backslashes', { '..\\x': TEXT }, /leads out/],
  ['an absolute path', { '/tmp/x': TEXT }, /leads out/],
  ['a drive', { 'C:\\x': TEXT }, /leads out/],
  ['a line break in a name', { 'a\nb': TEXT }, /cannot be the name/],
  ['a link', { x: [TEXT, { os: 3, attrs: 0o120777 << 16 }] }, /is a link/],
  ['one name in two cases', { 'a.md': TEXT, 'A.md': TEXT }, /used twice/],
  ['a file that is also a folder', { a: TEXT, 'a/b': TEXT }, /used twice/],
  ['a bomb', { a: new Uint8Array(60_000), b: new Uint8Array(60_000) }, /MAX_BYTES/],
  ['many files', Object.fromEntries([...'abcdefghijk'].map((name) => [name, TEXT])), /MAX_FILES/],
])('a zip with %s is refused', async (_, files, message) => {
  await expect(unzip(zip(files), LIMITS)).rejects.toThrow(message);
});

test('a bomb that understates its size is cut off, and half a zip is refused', async () => {
  const bytes = zip({ a: new Uint8Array(5_000_000) });
  bytes.writeUInt32LE(10, bytes.indexOf('PK\x01\x02') + 24);
  await expect(unzip(bytes, LIMITS)).rejects.toThrow(/too many bytes/);
  await expect(unzip(bytes.subarray(0, 100), LIMITS)).rejects.toThrow(/cannot be read/);
});

test('no path that is accepted leaves its folder', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', 'a', 'c:', '~', ' ');
  let accepted = 0;
  const staysInside = (pieces) => {
    let path;
    try {
      path = storablePath(pieces.join(''));
    } catch (error) {
      return error.code === 'BAD_USER_INPUT';
    }
    accepted++;
    const inner = relative('/root', resolve('/root', path));
    return inner === path && !isAbsolute(inner) && inner.split('/')[0] !== '..';
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 8 }), staysInside), {
    seed: 1,
    numRuns: 2000,
  });
  expect(accepted).toBeGreaterThan(200);
});

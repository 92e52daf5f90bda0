import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@waggle/testing';
import { parseSettings, Secrets, UnreadableSecret } from '../index.js';
import { createKeyFile } from './key-file.js';

const KEY = '0123456789abcdef0123456789abcdef';

function setUp(env = {}) {
  const folder = tempFolder();
  const secrets = new Secrets(parseSettings({ WAGGLE_DATA_DIR: folder, ...env }));
  return { secrets, folder, file: join(folder, 'secret.key') };
}

test.each(['sk-123', '', '密钥 🐝'])('%j opens under its own context only', (secret) => {
  const { secrets } = setUp();
  const sealed = secrets.seal(secret, 'row 1');
  expect(secrets.open(sealed, 'row 1')).toBe(secret);
  expect(secrets.seal(secret, 'row 1')).not.toBe(sealed);
  expect(() => secrets.open(sealed, 'row 2')).toThrow(UnreadableSecret);
});

test('what format 1 sealed still opens', () => {
  const { secrets, folder } = setUp({ WAGGLE_SECRET_KEY: KEY });
  expect(secrets.open('v1.1gOoF6xjE5-qurUE.18K-sPcy.dyTCQQC4HgqTzJjMjOvtdg', 'row')).toBe('sk-123');
  secrets.seal('sk-123', 'row');
  expect(readdirSync(folder)).toEqual([]);
});

test('a changed or shortened text does not open', () => {
  const { secrets } = setUp();
  const sealed = secrets.seal('sk-123', 'row');
  for (let at = 0; at < sealed.length - 1; at++) {
    const changed = sealed.slice(0, at) + (sealed[at] === 'A' ? 'B' : 'A') + sealed.slice(at + 1);
    expect(() => secrets.open(changed, 'row')).toThrow(UnreadableSecret);
    expect(() => secrets.open(sealed.slice(0, at), 'row')).toThrow(UnreadableSecret);
  }
});

test('the generated key is private, is never replaced, and can move into the setting', () => {
  const { secrets, folder, file } = setUp();
  const sealed = secrets.seal('sk-123', 'row');
  const key = readFileSync(file, 'utf8');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(createKeyFile(file)).toBe(key.trim());
  expect(readdirSync(folder)).toEqual(['secret.key']);
  expect(setUp({ WAGGLE_SECRET_KEY: key }).secrets.open(sealed, 'row')).toBe('sk-123');
});

test('after the key is lost, a secret must be entered again, and can be', () => {
  const { secrets, folder, file } = setUp();
  const sealed = secrets.seal('sk-123', 'row');
  rmSync(file);
  expect(() => secrets.open(sealed, 'row', 'The key')).toThrow(/^The key .* Enter it again/);
  expect(readdirSync(folder)).toEqual([]);
  expect(secrets.open(secrets.seal('sk-123', 'row'), 'row')).toBe('sk-123');
  expect(() => secrets.open(sealed, 'row')).toThrow(UnreadableSecret);
});

test('an emptied file is not taken for a key', () => {
  const { secrets, file } = setUp();
  writeFileSync(file, '');
  expect(() => secrets.seal('sk-123', 'row')).toThrow('damaged');
});

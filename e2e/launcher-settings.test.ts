import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { packagePath, parseSettings } from '@waggle/platform/settings';
import { envExample } from '../scripts/settings/env-example.js';

test('.env.example is up to date (run "npm run env:example")', () => {
  expect(readFileSync(packagePath('.env.example'), 'utf8')).toBe(envExample());
});

test('uncommenting every line of it changes no setting', () => {
  const values = parseEnv(envExample().replace(/^# (?=[A-Z_]+=)/gm, ''));
  expect(values.WAGGLE_PORT).toBe('8001');
  expect(parseSettings(values)).toEqual(parseSettings({}));
});

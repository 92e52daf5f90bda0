import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseSettings, type Environment, type Settings } from '@waggle/platform/settings';

/** What it takes to find and fetch programs. No key and no other setting gets through. */
const INHERITED =
  /^(PATH|HOME|TMPDIR|LANG|XDG_CACHE_HOME|WAGGLE_CACHE_DIR|WAGGLE_IGNORE_INSTALLED)$/;

export function cleanEnvironment(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
}

export function testSettings(env: Environment = {}): Settings {
  return parseSettings({ ...cleanEnvironment(), ...env });
}

/** A new empty folder. Under Jest it is removed when the run ends, and its servers are ended. */
export function tempFolder(): string {
  return mkdtempSync(join(process.env.WAGGLE_TEST_FOLDER ?? tmpdir(), 'waggle-'));
}

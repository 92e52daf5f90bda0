import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle, WAGGLE } from '../bundle.js';

const programs = join(import.meta.dirname, '..', '..', '.tmp', `jest-${process.pid}`);

/** @returns {Promise<typeof import('../../libs/testing/src/prepare.js')>} */
export function loadPreparation() {
  return import(pathToFileURL(join(programs, 'prepare.js')).href);
}

/** Each Jest run has a build of its own, so that several can run at once. */
export default async function setUp() {
  process.on('exit', () => rmSync(programs, { recursive: true, force: true }));
  await bundle(programs, [WAGGLE, { in: 'libs/testing/src/prepare.ts', out: 'prepare' }]);
  await (await loadPreparation()).prepare();
  process.env.WAGGLE_TEST_PROGRAM = join(programs, 'waggle.js');
  process.env.WAGGLE_TEST_FOLDER = mkdtempSync(join(tmpdir(), 'waggle-tests-'));
}

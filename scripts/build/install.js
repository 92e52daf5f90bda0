import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runStep } from './command.js';

const UNFINISHED = join(root, '.tmp', 'installing');

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** npm records what it installed. Optional packages for other systems are rightly absent. */
function matchesLock() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  );
}

/** Mends node_modules in place where it can, since a running Waggle may be loading from it. */
export async function install() {
  const fromScratch = !existsSync(join(root, 'node_modules')) || existsSync(UNFINISHED);
  if (!fromScratch && matchesLock()) return;

  mkdirSync(join(root, '.tmp'), { recursive: true });
  if (fromScratch) writeFileSync(UNFINISHED, '');
  const verb = fromScratch ? ['ci'] : ['install', '--no-save'];
  const flags = [
    '--include=dev',
    '--include=optional',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  await runStep('Installing dependencies', ['npm', ...verb, ...flags]);
  rmSync(UNFINISHED, { force: true });
}

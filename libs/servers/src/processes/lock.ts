import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, listIfPresent } from '../files.js';
import { isAlive, thisProcess, type ProcessId } from './identity.js';

export type Release = () => void;

/** The living processes that have an entry in the folder. The entries of dead ones are removed. */
export function holdersOf(folder: string): ProcessId[] {
  return listIfPresent(folder).filter((id) => {
    if (isAlive(id)) return true;
    rmSync(join(folder, id), { force: true });
    return false;
  });
}

/** Enters this process in the folder, beside any others. */
export function holdShared(folder: string): Release {
  const entry = join(folder, thisProcess());
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(entry, '');
  return () => rmSync(entry, { force: true });
}

/**
 * Makes this process the folder's only holder, unless a living one has it. A rename replaces an
 * empty folder but no other, so of many that find a dead holder exactly one wins.
 */
export function tryLock(folder: string): Release | undefined {
  if (holdersOf(folder).length > 0) return undefined;
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${folder}-`);
  try {
    holdShared(draft);
    renameSync(draft, folder);
    return () => rmSync(join(folder, thisProcess()), { force: true });
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (codeOf(error) === 'ENOTEMPTY' || codeOf(error) === 'EEXIST') return undefined;
    throw error;
  }
}

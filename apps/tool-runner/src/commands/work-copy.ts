import { lchownSync, lstatSync, readFileSync } from 'node:fs';
import { cp, lstat, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as breathe } from 'node:timers/promises';
import { isOpenToAll, type Account } from '@waggle/servers';
import { Folder, NOT_SEARCHED } from '../folder/folder.js';
import { bytesHoldPrivateKey } from '../folder/secrets.js';
import { contentOf, HoldsKey } from '../sandbox/visible.js';

/** Installed packages are too large to copy for each run, so a command borrows them. */
const PACKAGES = ['node_modules', '.venv'];
const FILES_AT_ONCE = 32;
/** A file up to this size is read in step, since trips to the thread pool cost many times that. */
const SMALL_BYTES = 2 ** 16;

/** Copies what the folder's rule allows. Links stay as they are written. */
export function copyFolder(folder: Folder, to: string): Promise<void> {
  return cp(folder.root, to, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    async filter(path) {
      if (NOT_SEARCHED.has(basename(path)) || !folder.allows(path)) return false;
      const stats = await lstat(path);
      return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
    },
  });
}

async function removeIfKey(copy: Folder, path: string): Promise<void> {
  const realPath = join(copy.root, path);
  const stats = lstatSync(realPath);
  if (stats.size <= SMALL_BYTES) {
    if (bytesHoldPrivateKey(readFileSync(realPath, 'latin1'))) await rm(realPath);
    return;
  }
  const content = contentOf(copy, { path, realPath, stats });
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  await pipeline(content, nowhere).catch((error: unknown) => {
    if (!(error instanceof HoldsKey)) throw error;
    return rm(realPath);
  });
}

/**
 * Takes private keys out of a fresh copy, and gives it to the account that will run in it. Returns
 * the folders of packages that the `source` has and the copy lacks, as paths within both. Those
 * that the account cannot reach are copied instead.
 */
export async function prepareCopy(
  root: string,
  source: Folder,
  account?: Account,
): Promise<string[]> {
  const copy = new Folder(root);
  const give = (path: string) => account && lchownSync(join(root, path), account.uid, account.gid);
  const packages: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    give(folder);
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    for (const name of PACKAGES.filter((each) => !entries.some((entry) => entry.name === each))) {
      const path = join(folder, name);
      const from = join(source.root, path);
      const found = await source.find(path);
      if (!found?.stats.isDirectory() || found.realPath !== from) continue;
      if (!account || isOpenToAll(from)) packages.push(path);
      else await cp(from, join(root, path), { recursive: true, verbatimSymlinks: true });
    }
    for (let from = 0; from < entries.length; from += FILES_AT_ONCE) {
      const work = entries.slice(from, from + FILES_AT_ONCE).map(async (entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return void folders.push(path);
        give(path);
        if (entry.isFile()) await removeIfKey(copy, path);
      });
      await Promise.all([...work, breathe()]);
    }
  }
  return packages;
}

import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { Folder, isWithin } from './folder.js';
import { folded, isSecretPath } from './secrets.js';

export function resolved(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

function refuse(message: string): WaggleError {
  return new WaggleError('BAD_USER_INPUT', message);
}

/** The real path of a folder under the roots. What is missing and what is outside get one answer. */
export async function underRoots(path: string, settings: Settings): Promise<string> {
  const { WAGGLE_FOLDER_ROOTS: roots = [], WAGGLE_DATA_DIR } = settings;
  if (roots.length === 0)
    throw refuse('No folder can be attached until WAGGLE_FOLDER_ROOTS is set.');
  const real = isAbsolute(path) ? await realpath(path).catch(() => undefined) : undefined;
  const root = (await Promise.all(roots.map(resolved))).find(
    (each) => real && isWithin(each, real),
  );
  if (!real || !root || !(await stat(real)).isDirectory()) {
    throw refuse(
      'Give the full path of a folder that lies under WAGGLE_FOLDER_ROOTS, links followed.',
    );
  }
  if (isWithin(folded(await resolved(WAGGLE_DATA_DIR)), folded(real))) {
    throw refuse("Waggle's data folder cannot be attached, nor any part of it.");
  }
  return real;
}

export async function folderAt(path: string, settings: Settings): Promise<Folder> {
  const real = await underRoots(path, settings);
  const roots = await Promise.all((settings.WAGGLE_FOLDER_ROOTS ?? []).map(resolved));
  if (!roots.some((root) => isWithin(root, real) && !isSecretPath(relative(root, real)))) {
    throw refuse('By its name this folder holds secrets, so it cannot be attached.');
  }
  return new Folder(real, await resolved(settings.WAGGLE_DATA_DIR));
}

/** An attached folder, checked again at each use: the roots or the disk may have changed since. */
export async function attachedAt(path: string, settings: Settings): Promise<Folder> {
  const folder = await folderAt(path, settings).catch((error: unknown) => {
    if (!(error instanceof WaggleError)) throw error;
  });
  if (folder?.root === path) return folder;
  throw new WaggleError(
    'CONFLICT',
    'The attached folder is gone, has become a link, or no longer lies under WAGGLE_FOLDER_ROOTS.',
  );
}

import { join, resolve } from 'node:path';
import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import type { Folder } from '../folder/folder.js';
import { attachedAt, underRoots } from '../folder/roots.js';
import { runGit } from './git.js';

/** An attached repository, which is only ever read. */
export interface Origin {
  folder: Folder;
  /** The real path of the git folder that has its objects. */
  store: string;
  /** Its hash function. */
  format: string;
  commit: string;
}

/** The only run of git that reads an attached repository's configuration. It opens no object. */
export async function originOf(path: string, settings: Settings): Promise<Origin> {
  const folder = await attachedAt(path, settings);
  const place = { gitDir: join(path, '.git'), files: path };
  const args = ['rev-parse', '--show-object-format', '--git-common-dir', '--verify', 'HEAD'];
  const printed = await runGit(place, settings, args).catch((error: unknown) => {
    const message = `The repository cannot be read. It needs at least one commit. ${messageOf(error)}`;
    throw new WaggleError('CONFLICT', message);
  });
  const [format = '', common = '', commit = ''] = String(printed).split('\n');
  const store = await underRoots(resolve(path, common), settings).catch(() => {
    throw new WaggleError('CONFLICT', "The repository's .git leads out of WAGGLE_FOLDER_ROOTS.");
  });
  return { folder, store, format, commit };
}

import { lstat, mkdir, open, realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Folder } from './folder.js';
import { diskFault } from './paths.js';

function refuse(path: string, cause: string): WaggleError {
  return new WaggleError('CONFLICT', `Cannot create ${JSON.stringify(path)}: ${cause}`);
}

export function alreadyExists(path: string): WaggleError {
  return refuse(path, 'it already exists, and nothing is overwritten. Choose another name.');
}

/** Throws unless a new, visible file can be made at the path without passing through a link. */
export async function checkNewFile(folder: Folder, path: string): Promise<void> {
  const names = path.split('/');
  if (names.some((name) => name.startsWith('.')) || !folder.allows(join(folder.root, path))) {
    throw refuse(path, 'hidden names and those of secret files are not allowed. Choose another.');
  }
  if (/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(path)) {
    throw refuse(path, 'the name holds a control character. Choose another.');
  }
  for (let depth = 1; depth <= names.length; depth++) {
    const part = names.slice(0, depth).join('/');
    const found = await lstat(join(folder.root, part)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : diskFault('create', path)(error),
    );
    if (!found) return;
    if (depth === names.length) throw alreadyExists(path);
    if (!found.isDirectory()) throw refuse(path, `"${part}" is a file or a link, not a folder.`);
  }
}

async function write(target: string, content: string): Promise<void> {
  const file = await open(target, 'wx');
  try {
    await file.writeFile(content);
    await file.sync();
  } catch (error) {
    await rm(target, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}

/** Makes the file and the folders above it, after `checkNewFile`. */
export async function createFile(folder: Folder, path: string, content: string): Promise<void> {
  const target = join(folder.root, path);
  await mkdir(dirname(target), { recursive: true }).catch(diskFault('create', path));
  if (!folder.allows(await realpath(dirname(target)))) throw refuse(path, 'its folder has moved.');
  await write(target, content).catch(diskFault('create', path));
}

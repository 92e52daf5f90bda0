import { lstat, mkdir, open, realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import { diskFault } from './paths.js';
import type { Target } from './writes.js';

function refuse(path: string, cause: string): WaggleError {
  return new WaggleError('CONFLICT', `Cannot create ${JSON.stringify(path)}: ${cause}`);
}

export function alreadyExists(path: string): WaggleError {
  return refuse(path, 'it already exists, and nothing is overwritten. Choose another name.');
}

/** Throws unless a new file can be made there without passing through a link. */
export async function checkNewFile({ folder, inner, path }: Target): Promise<void> {
  const names = inner.split('/');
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

/** Never over another file, and it leaves no half of one. */
export async function writeWhole(
  target: string,
  content: string | Buffer,
  mode?: number,
): Promise<void> {
  const file = await open(target, 'wx', mode);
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
export async function createFile({ folder, inner, path }: Target, content: string): Promise<void> {
  const target = join(folder.root, inner);
  await mkdir(dirname(target), { recursive: true }).catch(diskFault('create', path));
  if (!folder.allows(await realpath(dirname(target)))) throw refuse(path, 'its folder has moved.');
  await writeWhole(target, content).catch(diskFault('create', path));
}

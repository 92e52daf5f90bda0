import { readdirSync, statSync, type Stats } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { messageOf } from '@waggle/contracts';
import PQueue from 'p-queue';
import { Bundle, type BundleFile } from './bundle.js';
import { checkSize, isLitter, storablePath, type BundleLimits } from './paths.js';

/** Entries that are looked at before other work gets a turn. */
const BATCH = 256;

const reading = new PQueue({ concurrency: 16 });

export interface DiskFolder {
  bundle: Bundle;
  /** The entries at its top that are left out, and why. */
  leftOut: { path: string; error: string }[];
}

export function diskFile(path: string, onDisk: string, stats: Stats): BundleFile {
  const id = [onDisk, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
  return { path, id, size: stats.size, read: () => reading.add(() => readFile(onDisk)) };
}

/** Without the host's path, since every workspace sees it. */
export function diskFault(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return syscall ? `It cannot be read from disk (${code}).` : messageOf(error);
}

/** Lists an operator's folder, and follows its links. One that does not exist is empty. */
export async function readFolder(root: string, limits: BundleLimits): Promise<DiskFolder> {
  let looked = 0;

  // In step, since a trip to the thread pool costs many times the call.
  async function walk(path: string, above: string[], found: BundleFile[]): Promise<BundleFile[]> {
    if (++looked % BATCH === 0) await breathe();
    const onDisk = join(root, path);
    const stats = statSync(onDisk, { throwIfNoEntry: false });
    if (stats?.isFile()) {
      checkSize(found.push(diskFile(path.normalize('NFC'), onDisk, stats)), 0, limits);
    } else if (stats?.isDirectory() && !above.includes(identity(stats))) {
      const way = [...above, identity(stats)];
      for (const name of namesIn(onDisk)) await walk(posix.join(path, name), way, found);
    }
    return found;
  }

  const files: BundleFile[][] = [];
  const leftOut: DiskFolder['leftOut'] = [];
  const leaveOut = (path: string, error: unknown) =>
    leftOut.push({ path, error: diskFault(error) });
  try {
    const top = statSync(root, { throwIfNoEntry: false });
    for (const name of top ? namesIn(root) : []) {
      await walk(name, top ? [identity(top)] : [], []).then(
        (found) => files.push(found),
        (error: unknown) => leaveOut(name, error),
      );
    }
  } catch (error) {
    leaveOut(posix.basename(root), error);
  }
  return { bundle: new Bundle(files.flat()), leftOut };
}

function identity({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}

function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !isLitter(name))
    .sort();
}

/** Writes plain files below a folder, and overwrites none. */
export async function writeBundle(bundle: Bundle, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const file of bundle.files) {
    const target = join(folder, storablePath(file.path));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, await file.read(), { flag: 'wx' });
  }
}

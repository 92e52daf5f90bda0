import { symlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Folder } from '../../folder/folder.js';
import { someOf } from '../../tools/wording.js';
import { makeOpenFolder, writeOpenFile } from '../open-files.js';
import { WORK, type Job } from '../sandbox.js';
import { MAX_NAME_BYTES, without } from '../tree.js';
import type { Mirrored } from './mirror.js';

/** Each mount costs more than the one before, so further entries of a folder become links. */
const MAX_BOUND = 200;

/** Where the working folder's first content waits to be copied into it. */
export const SEED = '/run/seed';

export interface Layout {
  args: string[];
  /** The names in the working folder that are not scratch. */
  mounted: Set<string>;
  /** Whether there is anything at `SEED`. */
  seeded: boolean;
  notes: string[];
}

/** Turns a job's mounts and scratch into bubblewrap's arguments. `place` is the job's own folder. */
export async function layOut(
  job: Job,
  place: string,
  mirror: (folder: Folder) => Promise<Mirrored>,
): Promise<Layout> {
  const seed = await makeOpenFolder(join(place, 'seed'));
  const binds: { from: string; at: string; isFolder: boolean }[] = [];
  const bind = (from: string, at: string, isFolder: boolean) => binds.push({ from, at, isFolder });
  const mounted = new Set<string>();
  const missing = new Set<string>();
  const mirrors = new Map<Folder, Mirrored>();
  let seeded = false;
  let room = MAX_BOUND;

  function claim(at: string): boolean {
    if (posix.dirname(at) !== WORK) return true;
    const name = posix.basename(at);
    if (Buffer.byteLength(name) > MAX_NAME_BYTES) missing.add(name);
    if (mounted.has(name) || missing.has(name)) return false;
    mounted.add(name);
    return true;
  }

  async function merge({ path, top }: Mirrored, whole: string): Promise<void> {
    const foldersFirst = top.toSorted((a, b) => +(b.kind === 'folder') - +(a.kind === 'folder'));
    const links: string[] = [];
    for (const { name, kind } of foldersFirst) {
      if (!claim(`${WORK}/${name}`)) continue;
      if (kind === 'link' || room-- <= 0) links.push(name);
      else bind(join(path, name), `${WORK}/${name}`, kind === 'folder');
    }
    if (links.length === 0) return;
    await Promise.all(links.map((name) => symlink(`${whole}/${name}`, join(seed, name))));
    bind(path, whole, true);
    seeded = true;
  }

  for (const [index, mount] of job.mounts.entries()) {
    if (!claim(mount.at)) continue;
    if ('folder' in mount) {
      const copy = mirrors.get(mount.folder) ?? (await mirror(mount.folder));
      mirrors.set(mount.folder, copy);
      for (const path of copy.leftOut) missing.add(path);
      if (mount.at === WORK) await merge(copy, `/run/folder-${index}`);
      else bind(copy.path, mount.at, true);
    } else {
      const path =
        'path' in mount ? mount.path : await writeOpenFile(join(place, `${index}`), mount.text);
      bind(path, mount.at, false);
    }
  }

  for (const [path, content] of job.scratch ? without(job.scratch, mounted) : []) {
    await (content ? writeOpenFile(join(seed, path), content) : makeOpenFolder(join(seed, path)));
    seeded = true;
  }

  const notes =
    missing.size > 0 ? [`Too large for the sandbox, and left out: ${someOf([...missing])}.`] : [];
  // Another run's refresh may remove an entry of a mirror before it is mounted here.
  const args = binds.flatMap(({ from, at }) => ['--ro-bind-try', from, at]);
  if (job.scratch) {
    const first = seeded ? ['--ro-bind', seed, SEED] : [];
    return { args: ['--dir', WORK, ...first, ...args], mounted, seeded, notes };
  }

  // With nothing to be written, the seed itself is the working folder, once it has mount points.
  const points = binds.filter(({ at }) => posix.dirname(at) === WORK);
  await Promise.all(
    points.map(({ at, isFolder }) => {
      const point = join(seed, posix.basename(at));
      return isFolder ? makeOpenFolder(point) : writeOpenFile(point, '');
    }),
  );
  return { args: ['--ro-bind', seed, WORK, ...args], mounted, seeded: false, notes };
}

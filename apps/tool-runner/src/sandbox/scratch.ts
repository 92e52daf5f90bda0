import { randomUUID } from 'node:crypto';
import { chmod, lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { someOf } from '../tools/wording.js';
import { MB, type Job, type Outcome } from './sandbox.js';
import {
  changesBetween,
  readTree,
  TreeTooLarge,
  without,
  type Changes,
  type Tree,
  type TreeSource,
} from './tree.js';

/** For a folder that no sandboxed process can still change. It opens what was left closed. */
export function onDisk(root: string): TreeSource {
  return {
    list: (folder) => readdir(join(root, folder)),
    read: (file) => readFile(join(root, file)),
    async measure(path) {
      const stats = await lstat(join(root, path)).catch(() => undefined);
      if (!stats?.isFile() && !stats?.isDirectory()) return undefined;
      const needed = stats.isFile() ? 0o400 : 0o500;
      if ((stats.mode & needed) !== needed) await chmod(join(root, path), 0o700);
      return stats.isFile() ? stats.size : 'folder';
    },
  };
}

export async function loadScratch(folder: string): Promise<Tree> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return (await readTree(onDisk(folder))).tree;
}

/** Only this writes to a scratch folder, so it holds plain files and folders and nothing else. */
export async function saveScratch(folder: string, { written, removed }: Changes): Promise<void> {
  for (const path of removed) await rm(join(folder, path), { recursive: true, force: true });
  for (const [path, content] of written) {
    const target = join(folder, path);
    await mkdir(content ? dirname(target) : target, { recursive: true, mode: 0o700 });
    if (!content) continue;
    const draft = `${folder}.${randomUUID()}.part`;
    try {
      await writeFile(draft, content, { mode: 0o600, flush: true });
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  }
}

/** Adds what a program has changed in its working folder. `mounted` names are not scratch. */
export async function withChanges(
  outcome: Outcome,
  { scratch, limits }: Job,
  work: TreeSource,
  mounted: ReadonlySet<string>,
): Promise<Outcome> {
  if (!scratch || 'limit' in outcome.ending) return outcome;
  const list = async (folder: string) =>
    (await work.list(folder)).filter((name) => folder !== '' || !mounted.has(name));
  try {
    const room = { bytes: limits.diskMb * MB, entries: limits.files };
    const { tree, dropped } = await readTree({ ...work, list }, room);
    const notes = [...outcome.notes];
    if (dropped.length > 0) {
      notes.push(`Not kept, as links, pipes or names that cannot be stored: ${someOf(dropped)}.`);
    }
    return { ...outcome, notes, changes: changesBetween(without(scratch, mounted), tree) };
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    return { ...outcome, ending: { limit: error.limit } };
  }
}

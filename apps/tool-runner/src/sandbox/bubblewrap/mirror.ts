import { lstatSync, type Stats } from 'node:fs';
import { rename, rm, symlink, utimes } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { WaggleError } from '@waggle/contracts';
import PQueue from 'p-queue';
import { NOT_SEARCHED, type Entry, type Folder } from '../../folder/folder.js';
import { makeOpenFolder, writeOpenFile } from '../open-files.js';
import { contentOf, HoldsKey, linkTarget } from '../visible.js';

/** Within this time, a second change may leave a file's times as they were. */
const UNSETTLED_MS = 2000;
/** Entries that are looked at before other work gets a turn. */
const BATCH = 128;

interface Copy {
  entry: Entry;
  kind: 'file' | 'folder' | 'link';
  /** Of the original, when it was copied or listed. */
  version?: string;
  /** The names that a folder had then, and the copies of those that may be seen. */
  names: string[];
  children: Map<string, Copy>;
}

export interface Room {
  bytes: number;
  entries: number;
}

export interface Mirrored {
  path: string;
  top: { name: string; kind: Copy['kind'] }[];
  /** Paths that there was no room for. One that ends in a slash is there in part. */
  leftOut: string[];
}

/** In step, since a trip to the thread pool costs many times the call. */
function look(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function versionOf(stats?: Stats): string | undefined {
  if (!stats || Date.now() - stats.ctimeMs < UNSETTLED_MS) return undefined;
  return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/**
 * A copy of what a folder's rule allows. Real programs see this and never the folder, where a secret
 * could appear while they run, and a socket would answer even on a read-only mount.
 */
export class Mirror {
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly path: string;
  private root?: Copy;
  private drafts = 0;

  constructor(
    private readonly folder: Folder,
    private readonly place: string,
    private readonly limits: Room,
  ) {
    this.path = join(place, 'files');
  }

  /** Nearest the top first. What has not changed costs one `lstat`, and is not read or listed. */
  refresh(signal: AbortSignal): Promise<Mirrored> {
    return this.turns.add(async () => {
      const entry = await this.folder.find('');
      if (!entry) throw new WaggleError('CONFLICT', 'The workspace folder cannot be read.');
      if (!this.root) await makeOpenFolder(this.path);
      this.root ??= { entry, kind: 'folder', names: [], children: new Map() };

      const room = { ...this.limits };
      const leftOut: string[] = [];
      const folders = [this.root];
      for (const folder of folders) {
        signal.throwIfAborted();
        await this.refreshFolder(folder, room, leftOut);
        for (const child of folder.children.values()) {
          if (child.kind === 'folder') folders.push(child);
        }
      }
      const top = [...this.root.children].map(([name, { kind }]) => ({ name, kind }));
      return { path: this.path, top, leftOut };
    });
  }

  private async refreshFolder(folder: Copy, room: Room, leftOut: string[]): Promise<void> {
    const version = versionOf(look(folder.entry.realPath));
    if (!version || version !== folder.version) {
      const paths = await this.folder
        .children(folder.entry, this.limits.entries + 1)
        .catch(() => undefined);
      folder.names = (paths ?? [])
        .map((path) => posix.basename(path))
        .filter((name) => !NOT_SEARCHED.has(name));
      folder.version = paths && version;
    }

    const names = folder.names.slice(0, room.entries);
    room.entries -= names.length;
    if (names.length < folder.names.length) leftOut.push(`${folder.entry.path || '.'}/`);
    const wanted = new Set(names);
    for (const name of folder.children.keys()) {
      if (!wanted.has(name)) await this.remove(folder, name);
    }

    for (let from = 0; from < names.length; from += BATCH) {
      const work: Promise<void>[] = [];
      for (const name of names.slice(from, from + BATCH)) {
        const stats = look(join(folder.entry.realPath, name));
        const bytes = stats?.isFile() ? stats.size : 0;
        if (bytes > room.bytes) {
          leftOut.push(posix.join(folder.entry.path, name));
          work.push(this.remove(folder, name));
          continue;
        }
        room.bytes -= bytes;
        const known = folder.children.get(name);
        const version = versionOf(stats);
        const holds =
          known?.kind === 'folder' ? stats?.isDirectory() : version && version === known?.version;
        if (!holds) work.push(this.copy(folder, name, version));
      }
      await Promise.allSettled([...work, breathe()]);
      await Promise.all(work);
    }
  }

  private async copy(parent: Copy, name: string, version?: string): Promise<void> {
    const entry = await this.folder.find(posix.join(parent.entry.path, name));
    const link = entry && linkTarget(parent.entry, entry);
    const isFile = !link && entry?.stats.isFile();
    // A file takes the place of its older copy in one step, as a sandbox may be about to open it.
    if (!isFile || parent.children.get(name)?.kind !== 'file') await this.remove(parent, name);
    if (!entry) return;

    const target = join(this.path, entry.path);
    const copy: Copy = { entry, kind: 'file', version, names: [], children: new Map() };
    if (isFile) {
      await this.copyFile(entry, target);
    } else if (link) {
      await symlink(link, target);
      Object.assign(copy, { kind: 'link', version: undefined });
    } else {
      await makeOpenFolder(target);
      Object.assign(copy, { kind: 'folder', version: undefined });
    }
    parent.children.set(name, copy);
  }

  /** A file that may be listed but not read becomes an empty one that nobody may open. */
  private async copyFile(entry: Entry, target: string): Promise<void> {
    const draft = join(this.place, `draft-${this.drafts++}`);
    try {
      await writeOpenFile(draft, contentOf(this.folder, entry));
    } catch (error) {
      await rm(draft, { force: true });
      if (!(error instanceof HoldsKey || error instanceof WaggleError)) throw error;
      await writeOpenFile(draft, '', 0);
    }
    await utimes(draft, entry.stats.atime, entry.stats.mtime);
    await rename(draft, target);
  }

  private async remove(parent: Copy, name: string): Promise<void> {
    const known = parent.children.get(name);
    if (known) await rm(join(this.path, known.entry.path), { recursive: true, force: true });
    parent.children.delete(name);
  }
}

import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { FsStat } from 'just-bash';
import { Folder, isWithin, type Entry } from '../../folder/folder.js';
import { WORK, type FileMount, type FolderMount, type Job, type TextMount } from '../sandbox.js';
import { topOf } from '../tree.js';
import { contentOf, linkTarget } from '../visible.js';

const CAUSES = {
  ENOENT: 'no such file or directory',
  ENOTDIR: 'not a directory',
  EISDIR: 'illegal operation on a directory',
  EACCES: 'permission denied',
  EROFS: 'read-only file system',
  EINVAL: 'invalid argument',
};

/** just-bash tells errors apart by their message. None holds a path of the host. */
export function fault(code: keyof typeof CAUSES, path: string): Error {
  return Object.assign(new Error(`${code}: ${CAUSES[code]}, '${path}'`), { code });
}

/** A path that a mount answers for. It need not exist. */
export interface Mounted {
  stat(): Promise<FsStat>;
  read(): Promise<Uint8Array>;
  list(): Promise<string[]>;
  /** Nothing, unless it is a link. */
  target(): Promise<string | undefined>;
  realpath(): Promise<string>;
}

function statOf(isFile: boolean, size: number, mtime: Date, identity: string): FsStat {
  const mode = isFile ? 0o444 : 0o555;
  return { isFile, isDirectory: !isFile, isSymbolicLink: false, mode, size, mtime, identity };
}

function mountedFile(mount: FileMount | TextMount): Mounted {
  return {
    async stat() {
      const { size, mtime } =
        'path' in mount
          ? await stat(mount.path)
          : { size: Buffer.byteLength(mount.text), mtime: new Date() };
      return statOf(true, size, mtime, mount.at);
    },
    read: async () => ('path' in mount ? readFile(mount.path) : Buffer.from(mount.text)),
    list: () => Promise.reject(fault('ENOTDIR', mount.at)),
    target: () => Promise.resolve(undefined),
    realpath: () => Promise.resolve(mount.at),
  };
}

/** Asks the folder's own rule about each path as it is used, so nothing is walked in advance. */
class MountedFolder {
  readonly at: string;
  private readonly folder: Folder;
  private readonly found = new Map<string, Promise<Entry | undefined>>();

  /** The folder has come as a message, and so without its methods. */
  constructor({ at, folder }: FolderMount) {
    this.at = at;
    this.folder = new Folder(folder.root, folder.privateFolder);
  }

  find(inner: string): Promise<Entry | undefined> {
    const entry = this.found.get(inner) ?? this.folder.find(inner);
    this.found.set(inner, entry);
    return entry;
  }

  /** Whether a link has led back into a folder on its own way. just-bash's grep would never end. */
  private async loops({ path, realPath }: Entry): Promise<boolean> {
    const names = path ? path.split('/') : [];
    const above = names.map((_, depth) => this.find(names.slice(0, depth).join('/')));
    return (await Promise.all(above)).some((folder) => folder?.realPath === realPath);
  }

  open(inner: string): Mounted {
    const path = posix.join(this.at, inner);
    const need = async (wanted = inner) =>
      (await this.find(wanted)) ?? Promise.reject(fault('ENOENT', path));
    return {
      async stat() {
        const { stats } = await need();
        return statOf(stats.isFile(), stats.size, stats.mtime, `${stats.dev}:${stats.ino}`);
      },
      read: async () => {
        const entry = await need();
        if (!entry.stats.isFile()) throw fault('EISDIR', path);
        return buffer(contentOf(this.folder, entry));
      },
      list: async () => {
        const entry = await need();
        if (entry.stats.isFile()) throw fault('ENOTDIR', path);
        if (await this.loops(entry)) return [];
        const children = await this.folder.children(entry);
        const entries = await Promise.all(children.map((child) => this.find(child)));
        return entries.flatMap((child) => (child ? [posix.basename(child.path)] : []));
      },
      target: async () =>
        inner
          ? linkTarget(await need(inner.split('/').slice(0, -1).join('/')), await need())
          : undefined,
      realpath: async () =>
        posix.join(this.at, posix.relative(this.folder.root, (await need()).realPath)),
    };
  }
}

/** A job's mounts, by their paths in the sandbox. */
export class Mounts {
  private readonly mounts: (MountedFolder | FileMount | TextMount)[];

  constructor(mounts: Job['mounts']) {
    this.mounts = mounts.map((mount) => ('folder' in mount ? new MountedFolder(mount) : mount));
  }

  async at(path: string): Promise<Mounted | undefined> {
    for (const mount of this.mounts) {
      if (!isWithin(mount.at, path)) continue;
      if (!(mount instanceof MountedFolder)) {
        if (path === mount.at) return mountedFile(mount);
        throw fault('ENOTDIR', path);
      }
      const inner = path.slice(mount.at.length + 1);
      if (mount.at !== WORK || (inner && (await mount.find(topOf(inner)))))
        return mount.open(inner);
    }
    return undefined;
  }

  /** The names that mounts add to a folder that is not itself mounted. */
  async namesIn(path: string): Promise<string[]> {
    const names = this.mounts.map(async (mount) => {
      if (mount.at === path && mount instanceof MountedFolder) return mount.open('').list();
      return posix.dirname(mount.at) === path ? [posix.basename(mount.at)] : [];
    });
    return (await Promise.all(names)).flat();
  }
}

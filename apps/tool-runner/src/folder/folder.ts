import { constants, type Stats } from 'node:fs';
import { open, opendir, realpath, stat } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { diskFault, noSuchPath } from './paths.js';
import { folded, isSecretPath } from './secrets.js';

/** A visible file or folder. Pipes, sockets and devices are never entries. */
export interface Entry {
  /** As a model names it. */
  path: string;
  /** On the host, with every link resolved. */
  realPath: string;
  stats: Stats;
}

/** Installed packages and caches, which would crowd a project's own files out of a search. */
export const NOT_SEARCHED = new Set(['node_modules', '__pycache__', '.venv', '.cache']);

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Files by the paths that a model uses. Every path given to it has been through `cleanPath`. */
export abstract class Files {
  abstract find(path: string): Promise<Entry | undefined>;

  /** The paths in a folder, sorted, each still to go through `find`. At most `limit` of them. */
  abstract children(folder: Entry, limit?: number): Promise<string[]>;

  async findAll(paths: string[]): Promise<Entry[]> {
    const entries = await Promise.all(paths.map((path) => this.find(path)));
    return entries.filter((entry) => entry !== undefined);
  }

  /** Every file once, nearest the top first, until `limit` files and folders have been seen. */
  async walk(limit: number): Promise<{ files: Entry[]; closed: Entry[]; cutShort: boolean }> {
    const folders = await this.findAll(['']);
    const files: Entry[] = [];
    const closed: Entry[] = [];
    const seen = new Set(folders.map(({ realPath }) => realPath));
    let room = limit;
    for (const folder of folders) {
      const paths = await this.children(folder, room + 1).catch(() => void closed.push(folder));
      for (const entry of await this.findAll(paths?.slice(0, room) ?? [])) {
        if (seen.has(entry.realPath) || NOT_SEARCHED.has(posix.basename(entry.path))) continue;
        seen.add(entry.realPath);
        (entry.stats.isFile() ? files : folders).push(entry);
      }
      room -= paths?.length ?? 0;
      if (room < 0) break;
    }
    return { files, closed, cutShort: room < 0 };
  }

  /** Opens the very file that was checked, even if its path has since been pointed elsewhere. */
  async open({ path, realPath, stats }: Entry): Promise<Readable> {
    const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    const file = await open(realPath, flags).catch(diskFault('read', path));
    const opened = await file.stat();
    if (opened.isFile() && opened.ino === stats.ino && opened.dev === stats.dev) {
      return file.createReadStream({ end: stats.size });
    }
    await file.close();
    throw noSuchPath(path);
  }
}

/** What tools may see of a folder on disk. */
export class Folder extends Files {
  /** Both are real paths. Nothing inside `privateFolder` can be seen. */
  constructor(
    readonly root: string,
    readonly privateFolder?: string,
  ) {
    super();
  }

  /** The one rule for listing, reading, searching and writing. */
  allows(realPath: string): boolean {
    if (this.privateFolder && isWithin(folded(this.privateFolder), folded(realPath))) return false;
    return isWithin(this.root, realPath) && !isSecretPath(relative(this.root, realPath));
  }

  async find(path: string): Promise<Entry | undefined> {
    if (isSecretPath(path)) return undefined;
    const realPath = await realpath(join(this.root, path)).catch(() => undefined);
    if (!realPath || !this.allows(realPath)) return undefined;
    const stats = await stat(realPath).catch(() => undefined);
    return stats?.isFile() || stats?.isDirectory() ? { path, realPath, stats } : undefined;
  }

  async children(folder: Entry, limit = Infinity): Promise<string[]> {
    const paths: string[] = [];
    const listing = await opendir(folder.realPath, { bufferSize: 512 }).catch(
      diskFault('list', folder.path),
    );
    for await (const { name } of listing) {
      if (isSecretPath(name) || !this.allows(join(folder.realPath, name))) continue;
      if (paths.push(posix.join(folder.path, name)) >= limit) break;
    }
    return paths.sort();
  }
}

import { posix } from 'node:path';
import { Files, type Entry, type Folder } from './folder.js';

/** A path's first name, and the rest. */
export function splitTop(path: string): [top: string, inner: string] {
  const [top = '', ...rest] = path.split('/');
  return [top, rest.join('/')];
}

/** A workspace's own folder, with each attached one at its top level, under its name. */
export class FolderView extends Files {
  constructor(
    readonly own: Folder | undefined,
    readonly attached: ReadonlyMap<string, Folder>,
  ) {
    super();
  }

  async find(path: string): Promise<Entry | undefined> {
    if (path === '' && !this.own) {
      // No folder on disk is the top level, so it borrows the kind of an attached one.
      const [first] = await this.findAll([...this.attached.keys()]);
      return first && { path, realPath: '', stats: first.stats };
    }
    const [top, inner] = splitTop(path);
    const folder = this.attached.get(top);
    if (!folder) return this.own?.find(path);
    const entry = await folder.find(inner);
    return entry && { ...entry, path };
  }

  async children(entry: Entry, limit = Infinity): Promise<string[]> {
    const [top, inner] = splitTop(entry.path);
    const folder = this.attached.get(top);
    if (folder) {
      const paths = await folder.children({ ...entry, path: inner }, limit);
      return paths.map((path) => posix.join(top, path));
    }
    const own = (await this.own?.children(entry, limit)) ?? [];
    return entry.path ? own : [...new Set([...this.attached.keys(), ...own])].slice(0, limit);
  }
}

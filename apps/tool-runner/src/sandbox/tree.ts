import { posix } from 'node:path';

/** Plain files by relative path, each after its folder. A folder's content is null. */
export type Tree = Map<string, Uint8Array | null>;

export interface Changes {
  written: Tree;
  removed: string[];
}

/** Paths are relative. Nothing here follows a link. */
export interface TreeSource {
  list(folder: string): Promise<string[]>;
  /** A file's size. Nothing for what is neither a plain file nor a folder. */
  measure(path: string): Promise<number | 'folder' | undefined>;
  read(file: string): Promise<Uint8Array>;
}

/** Leaves room for the scratch folder's own path, on any system. */
const MAX_PATH_BYTES = 700;
export const MAX_NAME_BYTES = 255;

export class TreeTooLarge extends Error {
  constructor(readonly limit: 'disk' | 'files') {
    super(`The tree is past the limit on ${limit}.`);
  }
}

function fitsAnyDisk(path: string): boolean {
  return (
    Buffer.byteLength(path) <= MAX_PATH_BYTES &&
    Buffer.byteLength(posix.basename(path)) <= MAX_NAME_BYTES
  );
}

/** `dropped` names what a tree cannot hold. Sizes are checked first, since a file may be sparse. */
export async function readTree(
  source: TreeSource,
  room = { bytes: Infinity, entries: Infinity },
): Promise<{ tree: Tree; dropped: string[] }> {
  const tree: Tree = new Map();
  const dropped: string[] = [];
  const folders = [''];
  let bytes = 0;
  for (const folder of folders) {
    for (const name of (await source.list(folder)).sort()) {
      if (tree.size + dropped.length >= room.entries) throw new TreeTooLarge('files');
      const path = posix.join(folder, name);
      const size = fitsAnyDisk(path) ? await source.measure(path) : undefined;
      if (size === undefined) {
        dropped.push(path);
      } else if (size === 'folder') {
        tree.set(path, null);
        folders.push(path);
      } else {
        bytes += size;
        if (bytes > room.bytes) throw new TreeTooLarge('disk');
        tree.set(path, await source.read(path));
      }
    }
  }
  return { tree, dropped };
}

export function bytesOf(tree: Tree): number {
  return [...tree.values()].reduce((sum, content) => sum + (content?.length ?? 0), 0);
}

export function topOf(path: string): string {
  return path.split('/', 1)[0] ?? '';
}

/** Without these names of the top level, and all that lies under them. */
export function without(tree: Tree, names: ReadonlySet<string>): Tree {
  return new Map([...tree].filter(([path]) => !names.has(topOf(path))));
}

/** What changes from file to folder, or back, is both removed and written. */
export function changesBetween(before: Tree, after: Tree): Changes {
  const removed = [...before].filter(
    ([path, old]) => !after.has(path) || (old === null) !== (after.get(path) === null),
  );
  const written = [...after].filter(([path, content]) => {
    const old = before.get(path);
    return old && content ? Buffer.compare(old, content) !== 0 : old !== content;
  });
  return { written: new Map(written), removed: removed.map(([path]) => path) };
}

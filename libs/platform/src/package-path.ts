import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin', 'waggle.js'))) return folder;
  if (dirname(folder) === folder) throw new Error('This file lies outside the Waggle package.');
  return findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A path inside the installed package, the same from the sources and from a build. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

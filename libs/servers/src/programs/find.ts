import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import type { Settings } from '@waggle/platform/settings';
import { listIfPresent } from '../files.js';
import { isOpenToAll, unprivilegedAccount } from '../processes/account.js';
import { accepts, versionIn, type Need } from './catalog.js';

export const run = promisify(execFile);

export interface Program {
  path: string;
  version: string;
  /** What it needs in its environment. */
  env: Record<string, string>;
  /** The folder that it was unpacked into, unless it is installed. */
  tree?: string;
}

/** Root's home is closed to the account that PostgreSQL runs as. */
const OPEN_CACHE = '/var/cache/waggle';

/** The folder of a program's fetched copies, each in a tree named by its version. */
export function shelfOf(need: Need, { WAGGLE_CACHE_DIR }: Settings): string {
  const closed = need.unprivileged && unprivilegedAccount() && !isOpenToAll(WAGGLE_CACHE_DIR);
  return join(
    closed ? OPEN_CACHE : WAGGLE_CACHE_DIR,
    `${need.title.toLowerCase()}-${process.arch}`,
  );
}

/** Highest version first. */
function expand(pattern: string): string[] {
  const [, parent, prefix = '', rest = ''] = /^(.*)\/([^/]*)\*(.*)$/.exec(pattern) ?? [];
  if (!parent) return [pattern];
  return listIfPresent(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, rest));
}

async function firstFit(need: Need, folders: string[], env: Program['env']) {
  const paths = folders.flatMap((folder) => need.commands.map((name) => join(folder, name)));
  const account = need.unprivileged ? unprivilegedAccount() : undefined;
  for (const path of paths.filter((path) => existsSync(path))) {
    const options = { env: { PATH: process.env.PATH, ...env }, cwd: '/', ...account };
    try {
      const version = versionIn((await run(path, ['--version'], options)).stdout);
      if (version && accepts(need, version)) return { path, version, env };
    } catch {
      // One that does not run is no candidate.
    }
  }
  return undefined;
}

export async function findInTree(need: Need, tree: string): Promise<Program | undefined> {
  const libraries = ['lib', 'usr/lib'].flatMap((folder) =>
    listIfPresent(join(tree, folder))
      .filter((name) => name.includes('-linux-'))
      .flatMap((name) => [join(tree, folder, name), join(tree, folder, name, 'pulseaudio')]),
  );
  const env: Program['env'] = libraries.length ? { LD_LIBRARY_PATH: libraries.join(':') } : {};
  const folders = need.folders.flatMap((folder) => expand(tree + folder));
  const program = await firstFit(need, folders, env);
  return program && { ...program, tree };
}

export async function findFetched(need: Need, shelf: string): Promise<Program | undefined> {
  for (const tree of expand(`${shelf}/*`)) {
    const program = await findInTree(need, tree);
    if (program) return program;
  }
  return undefined;
}

/** An installed program of a version that will do, else one that was fetched earlier. */
export async function findProgram(need: Need, settings: Settings): Promise<Program | undefined> {
  const onPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const folders = settings.WAGGLE_IGNORE_INSTALLED
    ? []
    : [...onPath, ...need.folders.flatMap(expand)];
  return (await firstFit(need, folders, {})) ?? findFetched(need, shelfOf(need, settings));
}

import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { SwarmMode } from '@waggle/contracts';
import { packagePath, type Settings } from '@waggle/platform';

export const EXAMPLE_LANGUAGES = ['en', 'zh'] as const;
type Language = (typeof EXAMPLE_LANGUAGES)[number];

export interface ExampleTask {
  text: string;
  mode?: 'RESEARCH';
  swarm?: SwarmMode;
}

type Listed = Omit<ExampleTask, 'text'> & { needs: string | string[] } & {
  [L in Language]?: string;
};

/** Inside the data folder. */
export const DEFAULT_FOLDER = 'workspace';

/** The path of the first workspace's folder. */
export function folderPath(settings: Settings): string {
  return settings.WAGGLE_WORKSPACE_DIR ?? join(settings.WAGGLE_DATA_DIR, DEFAULT_FOLDER);
}

/** Makes the folder, whole or not at all, unless it exists. Replicas may race to do so. */
export async function seedFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(`${path}.draft-`);
  try {
    await cp(packagePath('examples', 'workspace'), draft, { recursive: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
}

async function holdsUnchanged(folder: string, name: string): Promise<boolean> {
  const original = await readFile(packagePath('examples', 'workspace', name));
  const path = join(folder, name);
  const found = await stat(path).catch(() => undefined);
  return found?.size === original.length && original.equals(await readFile(path));
}

/** The example tasks whose files the folder holds, unchanged. */
export async function exampleTasks(folder: string, language: Language): Promise<ExampleTask[]> {
  const list = await readFile(packagePath('examples', 'tasks.json'), 'utf8');
  const tasks = (JSON.parse(list) as Listed[]).map(async (task) => {
    const { needs, mode, swarm, [language]: text } = task;
    const held = await Promise.all([needs].flat().map((name) => holdsUnchanged(folder, name)));
    return text && held.every(Boolean) ? [{ text, mode, swarm }] : [];
  });
  return (await Promise.all(tasks)).flat();
}

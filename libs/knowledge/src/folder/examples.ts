import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { packagePath, type Settings } from '@waggle/platform';

export const EXAMPLE_LANGUAGES = ['en', 'zh'] as const;
type Language = (typeof EXAMPLE_LANGUAGES)[number];
type ExampleTask = { needs: string } & Partial<Record<Language, string>>;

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

/** The example tasks whose files the folder holds, unchanged. */
export async function exampleTasks(folder: string, language: Language): Promise<string[]> {
  const list = await readFile(packagePath('examples', 'tasks.json'), 'utf8');
  const tasks = (JSON.parse(list) as ExampleTask[]).map(async ({ needs, [language]: task }) => {
    const original = await readFile(packagePath('examples', 'workspace', needs));
    const path = join(folder, needs);
    const found = await stat(path).catch(() => undefined);
    const same = found?.size === original.length && original.equals(await readFile(path));
    return task && same ? [task] : [];
  });
  return (await Promise.all(tasks)).flat();
}

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { obtainPrograms, POSTGRES, startServers, type Progress } from '@waggle/servers';
import { testSettings } from '../environment.js';

/** A cached data folder whose servers have been started once, so that initdb is done. */
export async function ensureTemplate(progress?: Progress): Promise<string> {
  const settings = testSettings();
  const [postgres] = await obtainPrograms([POSTGRES], settings, progress);
  const template = join(settings.WAGGLE_CACHE_DIR, `test-data-${postgres?.version}`);
  if (existsSync(template)) return template;

  await mkdir(settings.WAGGLE_CACHE_DIR, { recursive: true });
  const draft = await mkdtemp(`${template}-`);
  try {
    await (await startServers({ ...settings, WAGGLE_DATA_DIR: draft }, progress)).stop();
    await rename(draft, template);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(template)) throw error;
  }
  return template;
}

/** Gives a data folder an empty PostgreSQL cluster, much faster than a first start would. */
export async function seedDataFolder(dataDir: string): Promise<void> {
  if (existsSync(join(dataDir, 'servers'))) return;
  await mkdir(dataDir, { recursive: true });
  await promisify(execFile)('cp', ['-a', join(await ensureTemplate(), 'servers'), dataDir]);
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkModels, loadStored, type Stored } from '@waggle/models';
import { Database, Log, type Settings } from '@waggle/platform';
import type { DataFolder } from '../instance/data-folder.js';

/** Nothing if the database cannot be read, which has a check of its own. */
async function storedIn(url: string, settings: Settings): Promise<Stored | undefined> {
  const database = new Database({ ...settings, WAGGLE_DATABASE_URL: url }, new Log(settings));
  try {
    return await loadStored(database.prisma);
  } catch {
    return undefined;
  } finally {
    await database.onApplicationShutdown();
  }
}

/** Providers that admins added are in the database, which may not be running. */
export async function askModels(settings: Settings, folder?: DataFolder): Promise<string> {
  const url = settings.WAGGLE_DATABASE_URL ?? folder?.address()?.databaseUrl;
  const isNew = !url && !(folder && existsSync(join(folder.path, 'servers')));
  const stored = isNew ? { providers: [], choices: {} } : url && (await storedIn(url, settings));
  const { ok, message } = await checkModels(settings, stored || undefined);
  const unseen = 'Providers added in the web UI were not checked: start Waggle, and ask again.';
  const finding = stored ? message : `${message} ${unseen}`;
  if (!ok) throw new Error(finding);
  return finding;
}

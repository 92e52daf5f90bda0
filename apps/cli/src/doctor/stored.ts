import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Database, Log, type Prisma, type Settings } from '@waggle/platform';
import type { DataFolder } from '../instance/data-folder.js';

/**
 * What admins have added is in the database, which may not be running. Gives nothing if it cannot
 * be read, which has a check of its own, and `whenNew` before the first start.
 */
export async function readStored<Stored>(
  settings: Settings,
  folder: DataFolder | undefined,
  load: (prisma: Prisma.TransactionClient) => Promise<Stored>,
  whenNew: Stored,
): Promise<Stored | undefined> {
  const url = settings.WAGGLE_DATABASE_URL ?? folder?.address()?.databaseUrl;
  if (!url) return folder && existsSync(join(folder.path, 'servers')) ? undefined : whenNew;
  const database = new Database({ ...settings, WAGGLE_DATABASE_URL: url }, new Log(settings));
  try {
    return await load(database.prisma);
  } catch {
    return undefined;
  } finally {
    await database.onApplicationShutdown();
  }
}

/** Gives the finding of a check that passed, and throws that of one that failed. */
export function findingOf(result: { ok: boolean; message: string }, unseen?: string): string {
  const note =
    unseen && ` ${unseen} added in the web UI were not checked: start Waggle, and ask again.`;
  const finding = result.message + (note ?? '');
  if (!result.ok) throw new Error(finding);
  return finding;
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { migrate, parseSettings } from '@waggle/platform';
import { SERVER_KINDS, startServers } from '@waggle/servers';
import { diffAgainstSchema } from './schema-engine.js';

/** The SQL that `prisma/migrations` lacks to reach `prisma/schema`, tried on a throwaway server. */
export async function missingSql(): Promise<string | undefined> {
  const folder = await mkdtemp(join(tmpdir(), 'waggle-scratch-'));
  const { WAGGLE_CACHE_DIR, WAGGLE_IGNORE_INSTALLED } = process.env;
  const settings = parseSettings({
    WAGGLE_CACHE_DIR,
    WAGGLE_IGNORE_INSTALLED,
    WAGGLE_DATA_DIR: folder,
  });
  const only = SERVER_KINDS.filter(({ name }) => name === 'postgres');
  let servers;
  try {
    servers = await startServers(settings, { onProgress: console.error }, only);
    const url = servers.urls.WAGGLE_DATABASE_URL ?? '';
    await migrate(url);
    return await diffAgainstSchema(url);
  } finally {
    await servers?.stop();
    await rm(folder, { recursive: true, force: true });
  }
}

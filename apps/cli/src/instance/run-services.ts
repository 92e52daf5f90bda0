import { setTimeout as sleep } from 'node:timers/promises';
import type { FirstAdmin } from '@waggle/access';
import { WaggleError, type ModelDescription } from '@waggle/contracts';
import { hostServices, migrate, serverUrl, type Settings } from '@waggle/platform';
import { SERVER_KINDS, type Progress } from '@waggle/servers';
import pg from 'pg';
import { portFailure } from './port.js';
import { probeServer } from './remote-servers.js';
import { loadServices, type ServiceName } from './services.js';

export interface RunningServices {
  /** Where the gateway listens, if it is among them. */
  url?: string;
  /** Only with the gateway. */
  firstAdmin(): Promise<FirstAdmin>;
  /** The default model. Only with the router. */
  model(): Promise<ModelDescription>;
  /** Gives up waiting after WAGGLE_STOP_TIMEOUT_MS. */
  close(): Promise<void>;
}

async function migrateDatabase(settings: Settings): Promise<string[]> {
  try {
    return await migrate(serverUrl(settings, 'WAGGLE_DATABASE_URL'));
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new WaggleError(
      'CONFLICT',
      `The database could not be migrated, and is unchanged: ${error.message}. Waggle needs a database of its own, in which it may create tables.`,
    );
  }
}

/** Checks the servers, migrates, and hosts the services in this process. */
export async function runServices(
  names: ServiceName[],
  settings: Settings,
  { onProgress, signal }: Progress,
): Promise<RunningServices> {
  await Promise.all(SERVER_KINDS.map((kind) => probeServer(kind, settings)));
  const [services, applied] = await Promise.all([loadServices(names), migrateDatabase(settings)]);
  if (applied.length > 0) onProgress?.('Brought the database up to date');
  signal?.throwIfAborted();

  const host = await hostServices(services, settings).catch((error: unknown) => {
    const listening = (error as NodeJS.ErrnoException).syscall === 'listen';
    throw listening ? portFailure(error, settings) : error;
  });
  async function close() {
    const late = sleep(settings.WAGGLE_STOP_TIMEOUT_MS, true, { ref: false });
    if (await Promise.race([host.app.close().then(() => false), late])) {
      onProgress?.(
        'The services did not stop within WAGGLE_STOP_TIMEOUT_MS; leaving without them.',
      );
    }
  }
  const firstAdmin = async () => host.app.get((await import('@waggle/access')).FirstAdmin);
  const model = async () =>
    (await host.app.get((await import('@waggle/models')).Models).get()).info;
  return { url: host.url, firstAdmin, model, close };
}

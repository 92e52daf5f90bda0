import type { Settings } from '@waggle/platform/settings';
import { startServers, type Progress } from '@waggle/servers';
import type { Address, DataFolder } from './data-folder.js';
import type { RunningServices } from './run-services.js';
import { loadServices, SERVICE_NAMES } from './services.js';

export interface Instance {
  services: RunningServices;
  address: Address;
  /** Stops the services, then the servers. */
  close(): Promise<void>;
}

/** Starts the local servers and every service, in a data folder that the caller has claimed. */
export async function startInstance(
  folder: DataFolder,
  settings: Settings,
  progress: Progress,
): Promise<Instance> {
  const loading = Promise.all([import('./run-services.js'), loadServices(SERVICE_NAMES)]);
  loading.catch(() => undefined); // Thrown below, where the servers can be stopped.
  const servers = await startServers(settings, { ...progress, supervise: true });
  let services: RunningServices | undefined;

  async function close() {
    try {
      folder.withdraw();
      await services?.close();
    } finally {
      await servers.stop();
    }
  }

  try {
    progress.onProgress?.('Starting the services');
    const [{ runServices }] = await loading;
    services = await runServices(SERVICE_NAMES, { ...settings, ...servers.urls }, progress);
    const token = await (await services.firstAdmin()).terminalToken();
    const address = {
      url: services.url ?? '',
      token,
      databaseUrl: servers.urls.WAGGLE_DATABASE_URL,
    };
    folder.announce(address);
    return { services, address, close };
  } catch (error) {
    await close();
    throw error;
  }
}

import type { Settings } from '@waggle/platform/settings';
import { startServers, type Progress } from '@waggle/servers';
import type { RunningServices } from './run-services.js';
import { loadServices, SERVICE_NAMES } from './services.js';

export interface Instance {
  services: RunningServices;
  /** Stops the services, then the servers. */
  close(): Promise<void>;
}

/** Starts the local servers and every service. The caller must own the data folder. */
export async function startInstance(settings: Settings, progress: Progress): Promise<Instance> {
  const loading = Promise.all([import('./run-services.js'), loadServices(SERVICE_NAMES)]);
  loading.catch(() => undefined); // Thrown below, where the servers can be stopped.
  const servers = await startServers(settings, { ...progress, supervise: true });
  try {
    const [{ runServices }] = await loading;
    const services = await runServices(SERVICE_NAMES, { ...settings, ...servers.urls }, progress);
    return { services, close: () => services.close().finally(() => servers.stop()) };
  } catch (error) {
    await servers.stop();
    throw error;
  }
}

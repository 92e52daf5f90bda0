import { parseSettings, readEnvironment } from '@waggle/platform/settings';
import { DataFolder } from '../instance/data-folder.js';
import { requirePort } from '../instance/port.js';
import { startInstance } from '../instance/start-instance.js';
import { untilStopped } from '../instance/stop-signal.js';
import { progress } from '../output.js';

export function start(): Promise<void> {
  return untilStopped(async (signal, stopped) => {
    const settings = parseSettings(readEnvironment());
    const folder = new DataFolder(settings);
    if (!folder.claim()) throw folder.inUse();
    await requirePort(settings);

    const instance = await startInstance(settings, { onProgress: progress, signal });
    try {
      console.log(`Waggle is ready at ${instance.services.url}`);
      await stopped;
      progress('Stopping');
    } finally {
      folder.withdraw();
      await instance.close();
    }
  });
}

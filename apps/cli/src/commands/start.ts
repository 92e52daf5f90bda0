import { OFFLINE_NOTICE } from '@waggle/contracts';
import { parseSettings, readEnvironment } from '@waggle/platform/settings';
import { DataFolder } from '../instance/data-folder.js';
import { requirePort } from '../instance/port.js';
import { readyMessage } from '../instance/ready-message.js';
import { startInstance } from '../instance/start-instance.js';
import { untilStopped } from '../instance/stop-signal.js';
import { progress } from '../output.js';

export function start(): Promise<void> {
  return untilStopped(async (signal, stopped) => {
    const settings = parseSettings(readEnvironment());
    const folder = new DataFolder(settings);
    if (!folder.claim()) throw folder.inUse();
    await requirePort(settings);

    const instance = await startInstance(folder, settings, { onProgress: progress, signal });
    try {
      const { name, provider, offline } = await instance.services.model();
      progress(offline ? OFFLINE_NOTICE : `The model is ${name} (${provider}).`);
      console.log(await readyMessage(instance.services, settings));
      await stopped;
      progress('Stopping');
    } finally {
      await instance.close();
    }
  });
}

import { parseSettings, readEnvironment } from '@waggle/platform/settings';
import { requirePort } from '../instance/port.js';
import { readyMessage } from '../instance/ready-message.js';
import type { ServiceName } from '../instance/services.js';
import { untilStopped } from '../instance/stop-signal.js';
import { progress } from '../output.js';

export function serve(names: ServiceName[]): Promise<void> {
  return untilStopped(async (signal, stopped) => {
    const settings = parseSettings(readEnvironment());
    if (names.includes('gateway')) await requirePort(settings);

    const { runServices } = await import('../instance/run-services.js');
    const services = await runServices(names, settings, { onProgress: progress, signal });
    try {
      console.log(await readyMessage(services, settings));
      await stopped;
    } finally {
      await services.close();
    }
  });
}

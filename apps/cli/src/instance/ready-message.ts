import type { Settings } from '@waggle/platform/settings';
import type { RunningServices } from './run-services.js';

/** Scripts wait for the first line. The link follows while the first admin has no password. */
export async function readyMessage(services: RunningServices, settings: Settings): Promise<string> {
  if (!services.url) return 'Waggle is ready';
  const ready = `Waggle is ready at ${services.url}`;
  const code = await (await services.firstAdmin()).setupCode();
  if (!code) return ready;
  const link = `${settings.WAGGLE_PUBLIC_URL ?? services.url}/setup#${code}`;
  return `${ready}\nCreate the first admin with this one-time link:\n\n  ${link}\n`;
}

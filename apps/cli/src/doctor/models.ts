import { checkModels, loadStored } from '@waggle/models';
import type { Settings } from '@waggle/platform';
import type { DataFolder } from '../instance/data-folder.js';
import { findingOf, readStored } from './stored.js';

export async function askModels(settings: Settings, folder?: DataFolder): Promise<string> {
  const stored = await readStored(settings, folder, loadStored, { providers: [], choices: {} });
  return findingOf(await checkModels(settings, stored), stored ? undefined : 'Providers');
}

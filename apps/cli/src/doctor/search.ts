import type { Settings } from '@waggle/platform';
import { checkSearch, loadWebSetup } from '@waggle/search';
import type { DataFolder } from '../instance/data-folder.js';
import { findingOf, readStored } from './stored.js';

export async function askEngines(settings: Settings, folder?: DataFolder): Promise<string> {
  const stored = await readStored(settings, folder, loadWebSetup, {
    engines: [],
    allowedHosts: [],
  });
  const result = await checkSearch(settings, stored?.engines ?? []);
  return findingOf(result, stored ? undefined : 'Engines');
}

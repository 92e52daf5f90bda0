import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  BUBBLEWRAP,
  CHROMIUM,
  endServers,
  listIfPresent,
  NATS,
  obtainPrograms,
  POSTGRES,
  REDIS,
} from '@waggle/servers';
import { testSettings } from './environment.js';
import { ensureTemplate } from './stack/template.js';

/** Gets every program that the tests need, before any test's clock runs. */
export async function prepare(): Promise<void> {
  const progress = { onProgress: (message: string) => console.error(message) };
  const onLinux = process.platform === 'linux' ? [BUBBLEWRAP] : [];
  await obtainPrograms([POSTGRES, REDIS, NATS, CHROMIUM, ...onLinux], testSettings(), progress);
  await ensureTemplate(progress);
}

/** Removes the folders of a test run, and ends the servers that a failed test left in them. */
export async function cleanUp(runFolder: string): Promise<void> {
  const dataDirs = listIfPresent(runFolder).flatMap((name) => [name, join(name, 'data')]);
  await Promise.allSettled(
    dataDirs.map((name) => endServers(testSettings({ WAGGLE_DATA_DIR: join(runFolder, name) }))),
  );
  await rm(runFolder, { recursive: true, force: true, maxRetries: 5 });
}

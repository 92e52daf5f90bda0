import { constants } from 'node:os';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import { poll, type Release } from '@waggle/servers';
import { DataFolder, type Address } from './data-folder.js';
import { startInstance } from './start-instance.js';
import { STOP_SIGNALS } from './stop-signal.js';

export interface Connection extends Address {
  /** True if the instance was started for this connection. */
  temporary?: boolean;
  /** Stops a temporary instance. */
  close(): Promise<void>;
}

type OnProgress = (message: string) => void;

/** We enter our name before we look, and the owner withdraws its address before it looks. */
function join(folder: DataFolder): Connection | undefined {
  if (!folder.address()) return undefined;
  const leave = folder.visit();
  const address = folder.address();
  if (address) return { ...address, close: () => Promise.resolve(leave()) };
  leave();
  return undefined;
}

async function outstayGuests(folder: DataFolder, onProgress: OnProgress, signal: AbortSignal) {
  const allLeft = () => poll(() => signal.aborted || !folder.hasGuests(), Infinity);
  if (folder.hasGuests()) onProgress('Waiting for another waggle command that uses this instance');
  await allLeft();
  folder.withdraw();
  await allLeft();
}

/** Runs an instance in this process. A signal that the command does not handle itself stops it. */
async function host(
  folder: DataFolder,
  release: Release,
  settings: Settings,
  onProgress: OnProgress,
): Promise<Connection> {
  const interrupt = new AbortController();
  const { signal } = interrupt;
  const local = { ...settings, WAGGLE_HOST: '127.0.0.1', WAGGLE_PORT: 0 };
  const starting = startInstance(folder, local, { onProgress, signal });
  let closing: Promise<void> | undefined;

  async function shutDown() {
    const instance = await starting.catch(() => undefined);
    if (instance) await outstayGuests(folder, onProgress, signal);
    await instance?.close();
    release();
    for (const name of STOP_SIGNALS) process.off(name, onSignal);
  }

  function onSignal(name: NodeJS.Signals) {
    if (process.listenerCount(name) > 1 && !closing) return;
    interrupt.abort();
    closing = close().finally(() => process.exit(128 + constants.signals[name]));
  }

  const close = () => (closing ??= shutDown());
  for (const name of STOP_SIGNALS) process.prependListener(name, onSignal);
  try {
    return { ...(await starting).address, temporary: true, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/**
 * Uses the data folder's running instance, or else starts one in this process on a free port.
 * Commands that come meanwhile share that one, and `close` waits for them.
 */
export async function connectInstance(
  settings: Settings,
  onProgress: OnProgress,
): Promise<Connection> {
  const folder = new DataFolder(settings);
  function attempt() {
    const joined = join(folder);
    const release = joined ? undefined : folder.claim();
    return release ? host(folder, release, settings, onProgress) : joined;
  }

  const atOnce = await attempt();
  if (atOnce) return atOnce;
  onProgress('Waiting for another waggle command to start or stop the instance');
  const later = await poll(attempt, settings.WAGGLE_START_TIMEOUT_MS);
  if (later) return later;
  throw new WaggleError(
    'UNAVAILABLE',
    `Process ${folder.ownerPid()} holds the data folder ${folder.path}, but has not become ready. Wait for it, or stop it.`,
  );
}

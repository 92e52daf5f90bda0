import type { Settings } from '@waggle/platform/settings';
import { obtainPrograms } from '../programs/obtain.js';
import type { ServerKind } from './kind.js';
import { endServer, folderOf, LocalServer, type ServerOptions } from './local-server.js';
import { nats } from './nats.js';
import { postgres } from './postgres.js';
import { redis } from './redis.js';

export const SERVER_KINDS = [postgres, redis, nats];

export interface LocalServers {
  started: Partial<Record<ServerKind['name'], LocalServer>>;
  /** The settings that lead to them. */
  urls: Partial<Record<ServerKind['setting'], string>>;
  stop(): Promise<void>;
}

/** Ends whatever servers of the data folder still run, such as those of a killed Waggle. */
export async function endServers(settings: Settings): Promise<void> {
  await Promise.all(SERVER_KINDS.map((kind) => endServer(kind, settings)));
}

/** Starts each server that the settings give no URL for. The caller must own the data folder. */
export async function startServers(
  settings: Settings,
  options: ServerOptions = {},
  wanted = SERVER_KINDS,
): Promise<LocalServers> {
  const kinds = wanted.filter((kind) => !settings[kind.setting]);
  const needs = kinds.map((kind) => kind.need(folderOf(kind, settings)));
  const [programs] = await Promise.all([
    obtainPrograms(needs, settings, options),
    endServers(settings),
  ]);
  const servers = kinds.flatMap((kind, at) =>
    programs[at] ? [new LocalServer(kind, programs[at], settings, options)] : [],
  );
  const stop = async () => void (await Promise.all(servers.map((server) => server.stop())));
  const interrupt = () => void stop();

  if (needs.length) options.onProgress?.(`Starting ${needs.map(({ title }) => title).join(', ')}`);
  options.signal?.addEventListener('abort', interrupt);
  const outcomes = await Promise.allSettled(servers.map((server) => server.start()));
  options.signal?.removeEventListener('abort', interrupt);
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) {
    await stop();
    throw failure.reason;
  }
  return {
    started: Object.fromEntries(servers.map((server) => [server.kind.name, server])),
    urls: Object.fromEntries(servers.map((server) => [server.kind.setting, server.url])),
    stop,
  };
}

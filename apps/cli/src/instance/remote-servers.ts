import { messageOf, WaggleError } from '@waggle/contracts';
import { Bus, Log, serverUrl, type Settings } from '@waggle/platform';
import { accepts, codeOf, describeNeed, NATS, POSTGRES, REDIS, versionIn } from '@waggle/servers';
import type { ServerKind } from '@waggle/servers';
import { Redis } from 'ioredis';
import pg from 'pg';

async function postgresVersion(url: string, settings: Settings): Promise<string> {
  const timeout = settings.WAGGLE_SERVER_TIMEOUT_MS;
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: timeout,
    query_timeout: timeout,
  });
  try {
    await client.on('error', () => undefined).connect();
    const { rows } = await client.query<{ server_version: string }>('SHOW server_version');
    return rows[0]?.server_version ?? '';
  } finally {
    await client.end();
  }
}

async function redisVersion(url: string, settings: Settings): Promise<string> {
  const timeout = settings.WAGGLE_SERVER_TIMEOUT_MS;
  const redis = new Redis(url, {
    connectTimeout: timeout,
    commandTimeout: timeout,
    retryStrategy: () => null,
  });
  try {
    const info = await new Promise<string>((resolve, reject) => {
      redis.on('error', reject).info().then(resolve, reject);
    });
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? 'noeviction';
    if (policy !== 'noeviction') {
      throw new WaggleError(
        'CONFLICT',
        `Redis at ${new URL(url).host} evicts keys (${policy}). Set its maxmemory-policy to noeviction.`,
      );
    }
    return /^redis_version:(\S+)/m.exec(info)?.[1] ?? '';
  } finally {
    redis.disconnect();
  }
}

/** The bus signs in, but does not tell the version. */
async function natsVersion(_url: string, settings: Settings): Promise<string> {
  const bus = await Bus.open(settings, new Log(settings));
  await bus.onApplicationShutdown();
  return '';
}

const PROBES = {
  postgres: { need: POSTGRES, versionAt: postgresVersion },
  redis: { need: REDIS, versionAt: redisVersion },
  nats: { need: NATS, versionAt: natsVersion },
};

/** Signs in to the server that the settings name and describes it, or says what is wrong. */
export async function probeServer({ name, setting }: ServerKind, settings: Settings) {
  const { need, versionAt } = PROBES[name];
  const url = serverUrl(settings, setting);
  const place = `at ${new URL(url).host}`;
  const reported = await versionAt(url, settings).catch((error: unknown) => {
    if (error instanceof WaggleError) throw error;
    throw new WaggleError(
      'UNAVAILABLE',
      `Cannot use ${need.title} ${place} (${messageOf(error) || codeOf(error)}). Check that it runs, and check ${setting}.`,
    );
  });
  const version = versionIn(reported);
  if (version && !accepts(need, version)) {
    throw new WaggleError(
      'CONFLICT',
      `${need.title} ${place} is version ${version}. Upgrade it to ${describeNeed(need)}.`,
    );
  }
  return version ? `${version} ${place}` : place;
}

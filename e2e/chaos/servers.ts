import { until, type Stack } from '@waggle/testing';
import { Redis } from 'ioredis';
import pg from 'pg';

export async function withRedis<Result>(stack: Stack, work: (redis: Redis) => Promise<Result>) {
  const redis = new Redis(stack.servers.redis.url);
  try {
    return await work(redis);
  } finally {
    redis.disconnect();
  }
}

/** Blocks every statement that writes to the table, until `release`. */
export async function lockTable(stack: Stack, table: string) {
  const client = new pg.Client(stack.servers.postgres.url).on('error', () => undefined);
  await client.connect();
  await client.query(`BEGIN; LOCK TABLE ${table} IN SHARE MODE`);

  /** Gives the server process of a blocked statement. */
  async function blocked(): Promise<number> {
    const waiting = `SELECT pid FROM pg_locks WHERE relation = '${table}'::regclass AND NOT granted`;
    return until(async () => (await client.query(waiting)).rows[0]?.pid);
  }
  return { blocked, release: () => client.end() };
}

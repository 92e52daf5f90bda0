import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import pg from 'pg';
import { packagePath } from '../package-path.js';

export const MIGRATIONS_DIR = packagePath('prisma', 'migrations');

/** Prisma's own lock and table, so that its CLI and this code agree on what has been applied. */
const PRISMA_LOCK = 72707369;
const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

async function readMigrations(folder: string): Promise<Migration[]> {
  const names = (await readdir(folder)).filter((name) => /^\d+_/.test(name)).sort();
  return Promise.all(
    names.map(async (name) => {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    }),
  );
}

async function findPending(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const pending = new Map(known.map((migration) => [migration.name, migration]));
  for (const { name, checksum } of rows) {
    if (pending.get(name)?.checksum !== checksum) {
      throw new WaggleError(
        'CONFLICT',
        `The database holds the migration ${name}, which this version of Waggle lacks or has in another form. Run the version that applied it, or a newer one.`,
      );
    }
    pending.delete(name);
  }
  return [...pending.values()];
}

/** Applies the pending migrations, all or none, and names them. Safe from many processes at once. */
export async function migrate(url: string, folder = MIGRATIONS_DIR): Promise<string[]> {
  const known = await readMigrations(folder);
  const client = new pg.Client(url);
  await client.connect();
  try {
    await client.query('BEGIN');
    await client.query('SELECT pg_advisory_xact_lock($1)', [PRISMA_LOCK]);
    await client.query(HISTORY_TABLE);
    const pending = await findPending(client, known);
    for (const { name, sql, checksum } of pending) {
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), name, checksum],
      );
    }
    await client.query('COMMIT');
    return pending.map(({ name }) => name);
  } finally {
    await client.end();
  }
}

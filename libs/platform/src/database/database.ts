import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '../generated/client.js';
import { Log } from '../log.js';
import { serverUrl, Settings } from '../settings/index.js';

/** Runs hand-written SQL, alone or inside a transaction. */
export interface Sql {
  /** The text must be a constant: it is prepared once per connection. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

const statementNames = new Map<string, string>();

function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  return {
    async query<Row>(text: string, values: unknown[] = []) {
      const name = statementNames.get(text) ?? `waggle_${statementNames.size}`;
      statementNames.set(text, name);
      const result = await client.query({ name, text, values });
      return result.rows as Row[];
    },
  };
}

/**
 * A prepared statement keeps its first plan. These make that plan the one that suits a large
 * table, even when it is made while the table is still small.
 */
const PLAN_ONCE = '-c plan_cache_mode=force_generic_plan -c enable_seqscan=off -c jit=off';

/** PostgreSQL, through prepared SQL for the hot path and through Prisma for everything else. */
@Injectable()
export class Database implements Sql, OnApplicationShutdown {
  readonly prisma: PrismaClient;
  private readonly pool: pg.Pool;
  private readonly prismaPool: pg.Pool;
  private readonly sql: Sql;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    // A process that freezes while it is being sent a large result is not idle, yet holds locks.
    this.pool = this.openPool(`${PLAN_ONCE} -c tcp_user_timeout=${settings.WAGGLE_LEASE_MS}`);
    this.sql = sqlOn(this.pool);
    this.prismaPool = this.openPool();
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.prismaPool) });
  }

  query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.sql.query<Row>(text, values);
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    let broken = false;
    try {
      await client.query('BEGIN');
      const result = await work(sqlOn(client));
      await client.query('COMMIT');
      return result;
    } catch (error) {
      await client.query('ROLLBACK').catch(() => (broken = true));
      throw error;
    } finally {
      client.release(broken);
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await this.prisma.$disconnect();
    await Promise.all([this.pool.end(), this.prismaPool.end()]);
  }

  private openPool(options?: string): pg.Pool {
    const pool = new pg.Pool({
      connectionString: serverUrl(this.settings, 'WAGGLE_DATABASE_URL'),
      max: this.settings.WAGGLE_DATABASE_CONNECTIONS,
      connectionTimeoutMillis: this.settings.WAGGLE_SERVER_TIMEOUT_MS,
      idleTimeoutMillis: 0,
      keepAlive: true,
      keepAliveInitialDelayMillis: this.settings.WAGGLE_SERVER_TIMEOUT_MS,
      // A frozen process must let go of its locks before its runs are due to move on.
      idle_in_transaction_session_timeout: Math.floor(this.settings.WAGGLE_LEASE_MS / 2),
      options,
    });
    // A connection can outlive its pool's end by a moment, and so hear of the server's.
    const report = (error: Error) => {
      if (!pool.ending) this.log.warn('Lost a PostgreSQL connection', { error });
    };
    pool.on('connect', (client) => client.on('error', report));
    pool.on('error', () => undefined); // The same errors once more, for idle connections.
    return pool;
  }
}

const OUTAGE_CODES = /^(08|53|57P0|25P03|40001|40P01|P100[1278]|P1017|P2024|E[A-Z]+$)/;
const OUTAGE_MESSAGES = /connection (terminated|error)|timeout exceeded when trying to connect/i;

/** Prisma gives a code of its own, and keeps PostgreSQL's further down. */
interface Coded {
  code?: string;
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
}

/** True when PostgreSQL could not be reached or gave up, so the same statement may work later. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error) || 'path' in error) return false;
  const { code, meta } = error as Coded;
  const codes = [code, meta?.driverAdapterError?.cause?.originalCode];
  return (
    codes.some((each) => OUTAGE_CODES.test(String(each))) || OUTAGE_MESSAGES.test(error.message)
  );
}

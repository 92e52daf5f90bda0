import { createWriteStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { WaggleError, type Attachment } from '@waggle/contracts';
import { Blobs, Settings } from '@waggle/platform';
import { WarmPool } from '@waggle/platform/children';
import PQueue from 'p-queue';
import { identifier } from '../names.js';
import { TableCache } from '../table-cache.js';
import { TableStore } from '../table-store.js';
import { readingOf } from '../table.js';
import type { Catalog, OpenTable } from './catalog.js';
import type { Download, Inspection, Order, Rows, View } from './messages.js';
import { QueryProcess } from './query-process.js';

export interface QueryOptions {
  /** By default, `WAGGLE_QUERY_ROWS`. */
  maxRows?: number;
  /** By default, `WAGGLE_QUERY_BYTES`. */
  maxBytes?: number;
  /** Where to write the whole result. */
  download?: Download;
  signal?: AbortSignal;
}

export interface QueryOutcome extends Rows {
  /** The tables that it read. */
  used: OpenTable[];
}

async function viewOf(name: string, open: OpenTable): Promise<View> {
  const columns = open.table.columns.map((each) => ({ name: each.name, key: readingOf(each).key }));
  return { name, columns, path: await open.locate() };
}

/** Runs SQL in a pool of capped processes. Intake and the tool-runner each provide their own. */
@Injectable()
export class TableQueries implements OnApplicationShutdown {
  private readonly queue: PQueue;
  private readonly pool: WarmPool<QueryProcess>;

  constructor(
    private readonly store: TableStore,
    private readonly cache: TableCache,
    private readonly blobs: Blobs,
    private readonly settings: Settings,
  ) {
    this.queue = new PQueue({ concurrency: settings.WAGGLE_QUERIES });
    this.pool = new WarmPool(
      () => new QueryProcess(settings.WAGGLE_QUERY_MEMORY_MB),
      settings.WAGGLE_PARSER_IDLE_MS,
    );
  }

  /** The tables of these uploads, under these files' names. */
  async open(files: Attachment[]): Promise<OpenTable[]> {
    const names = new Map<string, string[]>();
    for (const { id, name } of files) names.set(id, [...(names.get(id) ?? []), name]);
    return (await this.store.of([...names.keys()])).flatMap((table) => {
      const { fileId, blobKey } = table;
      const locate = () =>
        this.cache.get(basename(blobKey), async (path) =>
          pipeline(await this.blobs.get(blobKey), createWriteStream(path)),
        );
      return (names.get(fileId) ?? []).map((fileName) => ({ fileName, fileId, table, locate }));
    });
  }

  /** Throws `BAD_USER_INPUT` for a fault of the query, passing a limit included. */
  async run(sql: string, catalog: Catalog, options: QueryOptions = {}): Promise<QueryOutcome> {
    const { settings } = this;
    const { download, signal, maxRows = settings.WAGGLE_QUERY_ROWS } = options;
    if (sql.length > settings.WAGGLE_SQL_CHARS || sql.includes('\0')) {
      const limit = `${settings.WAGGLE_SQL_CHARS} characters (WAGGLE_SQL_CHARS)`;
      throw new WaggleError('BAD_USER_INPUT', `A query is text of at most ${limit}, without NUL.`);
    }
    const { tables, own } = await this.ask<Inspection>({ kind: 'inspect', sql }, signal);
    const used: OpenTable[] = [];
    const views: View[] = [];
    for (const name of new Map(tables.map((each) => [each.toLowerCase(), each])).values()) {
      const isOwn = own.includes(name.toLowerCase());
      const table = await (isOwn ? catalog(name).catch(() => undefined) : catalog(name));
      if (!table && isOwn) continue;
      if (!table) throw new WaggleError('BAD_USER_INPUT', `There is no table ${identifier(name)}.`);
      if (!used.includes(table)) used.push(table);
      views.push(await viewOf(name, table));
    }
    const limits = {
      maxRows,
      maxBytes: options.maxBytes ?? settings.WAGGLE_QUERY_BYTES,
      maxDownloadRows: settings.WAGGLE_DOWNLOAD_ROWS,
    };
    return {
      ...(await this.ask<Rows>({ kind: 'run', sql, views, limits, download }, signal)),
      used,
    };
  }

  onApplicationShutdown(): void {
    this.queue.clear();
    this.pool.stop();
  }

  /** The time limit counts the wait for a free process, so that callers never pile up. */
  private async ask<Result>(order: Order, signal?: AbortSignal): Promise<Result> {
    const limitMs = this.settings.WAGGLE_QUERY_TIMEOUT_MS;
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), limitMs);
    const ended = AbortSignal.any([late.signal, signal ?? late.signal]);
    const work = async () => {
      const process = this.pool.take();
      return process.ask<Result>(order, ended).finally(() => this.pool.giveBack(process));
    };
    try {
      return await this.queue.add(work, { signal: ended });
    } catch (error) {
      if (!late.signal.aborted) throw error;
      throw new WaggleError(
        'BAD_USER_INPUT',
        `The query takes more than ${limitMs / 1000} s. Narrow it, or raise WAGGLE_QUERY_TIMEOUT_MS.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}

import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '@waggle/platform';
import { WarmPool } from '@waggle/platform/children';
import PQueue from 'p-queue';
import { Unreadable } from '../formats/format.js';
import type { Summary } from '../passages/document.js';
import type { Passage } from '../passages/passages.js';
import type { Segment } from '../search/postings.js';
import type { Parsed, ParseOrder } from './messages.js';
import { ParserProcess, type ParseJob } from './parser-process.js';

/** A whole file in memory. */
export interface ParsedFile extends Summary {
  passages: Passage[];
  segments: Segment[];
}

/**
 * A pool of parser processes, started on first use and kept warm. Intake and the tool-runner each
 * provide their own, so that in one process large uploads cannot hold up a tool.
 */
@Injectable()
export class Parsers implements OnApplicationShutdown {
  private readonly queue: PQueue;
  private readonly pool: WarmPool<ParserProcess>;
  private isStopped = false;

  constructor(private readonly settings: Settings) {
    this.queue = new PQueue({ concurrency: settings.WAGGLE_PARSERS });
    this.pool = new WarmPool(
      () => new ParserProcess(settings.WAGGLE_PARSE_MEMORY_MB),
      settings.WAGGLE_PARSER_IDLE_MS,
    );
  }

  /** Throws `Unreadable` for a fault of the file, passing a limit included, or `ParserCrash`. */
  parse(job: ParseJob, signal?: AbortSignal): Promise<Parsed> {
    return this.queue.add(async () => {
      const limitMs = this.settings.WAGGLE_PARSE_TIMEOUT_MS;
      const late = new AbortController();
      const timer = setTimeout(() => late.abort(), limitMs);
      const parser = this.pool.take();
      try {
        const ended = AbortSignal.any([late.signal, signal ?? late.signal]);
        const parsed = await parser.parse(job, this.orderFor(job), ended);
        if (!parser.ready && parsed.tables.length > 0) this.startSuccessor();
        return parsed;
      } catch (error) {
        if (!late.signal.aborted) throw error;
        throw new Unreadable(
          `Reading the file takes more than ${limitMs / 1000} s. Split it, or raise WAGGLE_PARSE_TIMEOUT_MS.`,
        );
      } finally {
        clearTimeout(timer);
        this.pool.giveBack(parser);
      }
    });
  }

  async parseWhole(source: Pick<ParseJob, 'name' | 'open'>): Promise<ParsedFile> {
    const segments: Segment[] = [];
    const summary = await this.parse({ ...source, onSegment: (one) => void segments.push(one) });
    return { ...summary, segments, passages: segments.flatMap(({ passages }) => passages) };
  }

  onApplicationShutdown(): void {
    this.isStopped = true;
    this.queue.clear();
    this.pool.stop();
  }

  /** A parser ends after a large table, and the next table should not wait for a new one. */
  private startSuccessor(): void {
    if (this.isStopped) return;
    const successor = this.pool.take();
    successor.prepare();
    this.pool.giveBack(successor);
  }

  private orderFor({ name, tableFolder: folder }: ParseJob): ParseOrder {
    const { settings } = this;
    const limits = {
      // The rest is for the file's text, which DuckDB does not count.
      memoryMb: settings.WAGGLE_PARSE_MEMORY_MB / 2,
      maxColumns: settings.WAGGLE_TABLE_COLUMNS,
      maxTables: settings.WAGGLE_FILE_TABLES,
      textBytes: settings.WAGGLE_TABLE_TEXT_BYTES,
    };
    const tables = folder === undefined ? undefined : { folder, ...limits };
    return { name, maxUnpackedBytes: settings.WAGGLE_MAX_UNPACKED_BYTES, tables };
  }
}

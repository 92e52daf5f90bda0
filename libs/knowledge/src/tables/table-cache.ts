import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Bus, Log, repeat, Settings } from '@waggle/platform';
import { TABLES_REMOVED } from './table-store.js';

/** Tables on local disk, where DuckDB reads and writes them. Processes may share the folder. */
@Injectable()
export class TableCache implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly folder: string;
  private readonly stopping = new AbortController();

  constructor(
    private readonly settings: Settings,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {
    this.folder = join(settings.WAGGLE_DATA_DIR, 'table-cache');
  }

  onApplicationBootstrap(): void {
    const report = (error: unknown) => this.log.warn('Could not clear cached tables', { error });
    this.bus.subscribe<string>(TABLES_REMOVED, (fileId) => void this.remove(fileId).catch(report));
    const pauseMs = this.settings.WAGGLE_TABLE_CACHE_MS / 4;
    void repeat(pauseMs, this.stopping.signal, () => this.sweep(), report);
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  /** An empty folder that lasts as long as the work. */
  async withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const scratch = join(this.folder, `work-${randomUUID()}`);
    await mkdir(scratch, { recursive: true, mode: 0o700 });
    try {
      return await work(scratch);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  /** The path of the entry, which `make` writes if it is missing. */
  async get(name: string, make: (path: string) => Promise<unknown>): Promise<string> {
    const path = join(this.folder, name);
    const touch = () => utimes(path, new Date(), new Date());
    await touch().catch(() =>
      this.withScratch(async (scratch) => {
        const draft = join(scratch, name);
        await make(draft);
        // Of two that make the same folder at once, the second finds it there.
        await rename(draft, path).catch(touch);
      }),
    );
    return path;
  }

  private async remove(prefix: string, unusedMs?: number): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    for (const name of names.filter((each) => each.startsWith(prefix))) {
      const path = join(this.folder, name);
      const used = await stat(path).catch(() => undefined);
      if (unusedMs && used && used.mtimeMs > Date.now() - unusedMs) continue;
      await rm(path, { recursive: true, force: true });
    }
  }

  /** Spares what a parser or a query may still be working on. */
  private sweep(): Promise<void> {
    const { WAGGLE_TABLE_CACHE_MS, WAGGLE_PARSE_TIMEOUT_MS } = this.settings;
    return this.remove('', Math.max(WAGGLE_TABLE_CACHE_MS, 2 * WAGGLE_PARSE_TIMEOUT_MS));
  }
}

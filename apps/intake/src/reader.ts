import { Injectable } from '@nestjs/common';
import {
  Attachments,
  FileProfiles,
  Parsers,
  PassageStore,
  TableCache,
  TableStore,
  Unreadable,
  UploadLeases,
  Uploads,
  uploadSubject,
  type ClaimedUpload,
} from '@waggle/knowledge';
import { Bus, isDatabaseOutage, Log, repeat, Settings } from '@waggle/platform';
import { Waker } from '@waggle/runs';

const PROGRESS_MS = 250;

/** Turns one upload into passages, tables and a profile, under a lease. */
@Injectable()
export class Reader {
  constructor(
    private readonly uploads: Uploads,
    private readonly leases: UploadLeases,
    private readonly attachments: Attachments,
    private readonly store: PassageStore,
    private readonly tables: TableStore,
    private readonly cache: TableCache,
    private readonly profiles: FileProfiles,
    private readonly parsers: Parsers,
    private readonly waker: Waker,
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Once `stopping` is aborted, the file is handed back for another worker. */
  async read(fileId: string, stopping: AbortSignal): Promise<void> {
    const file = await this.leases.claim(fileId);
    if (!file) return;
    try {
      await this.parse(file, stopping);
    } catch (error) {
      if (!(error instanceof Unreadable)) {
        if (!stopping.aborted) this.log.warn('Reading a file broke off', { fileId, error });
        return this.leases.release(file, {
          crashed: !stopping.aborted && !isDatabaseOutage(error),
        });
      }
      await this.clear(file);
      await this.leases.fail(file, error.message);
    }
    await this.announce(fileId);
  }

  /** Tells subscribers and parked runs that a file has ended. Safe to do twice. */
  async announce(fileId: string): Promise<void> {
    this.bus.publish(uploadSubject(fileId), {});
    await this.waker.wakeConversations(await this.attachments.conversationsOf(fileId));
    await this.leases.settle(fileId);
  }

  private async parse(file: ClaimedUpload, stopping: AbortSignal): Promise<void> {
    if (file.crashes >= this.settings.WAGGLE_MAX_CRASHES) {
      throw new Unreadable(
        `Reading the file crashed ${file.crashes} times, so it was given up. The intake service's log may say why.`,
      );
    }
    const held = new AbortController();
    const letGo = () => held.abort();
    stopping.addEventListener('abort', letGo);
    if (stopping.aborted) letGo();
    let progress = 0;
    void this.keepLease(file, held, () => progress);
    try {
      if (file.epoch > 1) await this.clear(file);
      const summary = await this.cache.withScratch(async (tableFolder) => {
        const parsed = await this.parsers.parse(
          {
            tableFolder,
            name: file.name,
            open: () => this.uploads.open(file),
            path: this.uploads.localPath(file),
            onSegment: (segment) => this.store.add(file, segment),
            onProgress: (share) => (progress = share),
          },
          held.signal,
        );
        await this.tables.add(file, parsed.tables, tableFolder);
        return parsed;
      });
      if (summary.about) await this.profiles.store(file, summary.about);
      await this.leases.finish(file, summary);
    } finally {
      stopping.removeEventListener('abort', letGo);
      letGo();
    }
  }

  private async clear(file: ClaimedUpload): Promise<void> {
    await this.store.clear(file);
    await this.tables.clear(file);
  }

  /** Stores and publishes progress with each heartbeat, and aborts `held` if the lease is lost. */
  private keepLease(file: ClaimedUpload, held: AbortController, progress: () => number) {
    let published = 0;
    const beat = async () => {
      const share = progress();
      if (!(await this.leases.renew(file, share))) return held.abort();
      if (share > published) this.bus.publish(uploadSubject(file.id), {});
      published = share;
    };
    const pauseMs = Math.min(PROGRESS_MS, this.settings.WAGGLE_LEASE_MS / 4);
    return repeat(pauseMs, held.signal, beat, (error) =>
      this.log.debug('Could not renew the lease on a file', { fileId: file.id, error }),
    );
  }
}

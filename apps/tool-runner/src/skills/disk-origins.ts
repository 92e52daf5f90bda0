import { mkdir, readdir } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { TOOLS_CHANGED, type SkillOrigin } from '@waggle/contracts';
import { Bus, Log, Settings } from '@waggle/platform';
import {
  BUILT_IN_SKILLS,
  instanceSkills,
  isLitter,
  readFolder,
  skillsOnDisk,
  type Reading,
} from '@waggle/skills';
import type { FSWatcher } from 'chokidar';
import PQueue from 'p-queue';
import type { Held, Origin } from './origin.js';

/** Lets an editor finish saving. chokidar drops a file's second change within 50 ms. */
const SETTLE_MS = 100;

/** A folder of skills. Nothing is watched until it is first read. */
@Injectable()
abstract class DiskOrigin implements Origin, OnModuleDestroy {
  abstract readonly kind: SkillOrigin;
  protected abstract readonly folder: string;
  protected abstract readonly reading: Reading;

  private readonly scans = new PQueue({ concurrency: 1 });
  private latest?: Promise<Held>;
  private last?: Held;
  private scannedAt = 0;
  private watcher?: Promise<FSWatcher | undefined>;
  private timer?: NodeJS.Timeout;

  constructor(
    protected readonly settings: Settings,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async held(): Promise<Held[]> {
    this.watcher ??= this.watch();
    const isOld = performance.now() - this.scannedAt > this.settings.WAGGLE_SKILL_RESCAN_MS;
    return [await (this.latest && !isOld ? this.latest : this.scan())];
  }

  async onModuleDestroy(): Promise<void> {
    await (await this.watcher)?.close();
    clearTimeout(this.timer);
  }

  private scan(): Promise<Held> {
    this.scannedAt = performance.now();
    this.latest = this.scans.add(() => this.read());
    this.latest.catch((error: unknown) => {
      this.latest = undefined;
      this.log.warn('Could not read a folder of skills', { folder: this.folder, error });
    });
    return this.latest;
  }

  private async read(): Promise<Held> {
    const folder = await readFolder(this.folder, this.settings);
    const skills = await skillsOnDisk(folder, this.reading);
    // A skill also breaks or mends when data that it names elsewhere on the host goes or comes.
    const errors = skills.flatMap((skill) => ('error' in skill ? skill.error : []));
    const stamp = [folder.bundle.id, ...errors].join();
    if (this.last && this.last.stamp !== stamp) this.bus.publish(TOOLS_CHANGED, null);
    return (this.last = { stamp, skills });
  }

  private async watch(): Promise<FSWatcher | undefined> {
    const { folder } = this;
    const warn = (error: unknown) =>
      void this.log.warn('Changes to skills may show late', { folder, error });
    const changed = () => {
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        if (this.scans.size === 0) void this.scan();
      }, SETTLE_MS);
    };
    const ignored = (path: string) => {
      const inner = relative(folder, path).replaceAll(sep, '/');
      return !inner.startsWith('..') && isLitter(inner);
    };
    try {
      await mkdir(folder, { recursive: true });
      const { watch } = await import('chokidar');
      const watcher = watch(folder, { ignoreInitial: true, ignored });
      // What changed before the watch was in force is found by one more look.
      return watcher.on('all', changed).on('ready', changed).on('error', warn);
    } catch (error) {
      return warn(error);
    }
  }
}

@Injectable()
export class BuiltInSkills extends DiskOrigin {
  readonly kind = 'built_in';
  protected readonly folder = BUILT_IN_SKILLS;
  protected readonly reading = { lazy: true };
}

/** Only whoever runs the host can put skills here, so these may name data anywhere on it. */
@Injectable()
export class InstanceSkills extends DiskOrigin implements OnApplicationBootstrap {
  readonly kind = 'instance';
  protected readonly folder = instanceSkills(this.settings);
  protected readonly reading = { hostFolder: this.folder };

  /** There may be many, and the first message should not wait for them. `scan` logs a failure. */
  onApplicationBootstrap(): void {
    readdir(this.folder)
      .then(async (names) => names.length > 0 && (await this.held()))
      .catch(() => undefined);
  }
}

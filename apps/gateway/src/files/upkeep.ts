import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Log, repeat, Settings } from '@waggle/platform';
import { Eraser } from './eraser.js';

/** The background work on files and indexes. Any number of gateways may do it side by side. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private chores: Promise<void>[] = [];

  constructor(
    private readonly eraser: Eraser,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const { signal } = this.stopping;
    const chores = {
      'finish deletions': () => this.eraser.sweep(),
    };
    this.chores = Object.entries(chores).map(([what, chore]) =>
      repeat(this.settings.WAGGLE_SWEEP_MS, signal, chore, (error) =>
        this.log.warn(`Could not ${what}`, { error }),
      ),
    );
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.chores);
  }
}

import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Packs } from '@waggle/knowledge';
import { Log, repeat, Settings } from '@waggle/platform';
import { TurnIndex } from '@waggle/runs';
import { Eraser } from './eraser.js';

/** The background work on files and indexes. Any number of gateways may do it side by side. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private chores: Promise<void>[] = [];

  constructor(
    private readonly eraser: Eraser,
    private readonly packs: Packs,
    private readonly turns: TurnIndex,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const { signal } = this.stopping;
    const untilDone = (step: () => Promise<boolean>) => async () => {
      while (!signal.aborted && (await step()));
    };
    const chores = {
      'finish deletions': () => this.eraser.sweep(),
      'pack the indexes of small files': untilDone(() => this.packs.packSome()),
      'index conversations': untilDone(() => this.turns.indexSome()),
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

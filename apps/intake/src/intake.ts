import { setMaxListeners } from 'node:events';
import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { IntakeJob } from '@waggle/contracts';
import { INTAKE_QUEUE, UploadLeases, Uploads } from '@waggle/knowledge';
import { Answers, Log, Queues, repeat, Settings, type QueueWorker } from '@waggle/platform';
import { Reader } from './reader.js';

/** Works the intake queue, and sweeps PostgreSQL for the files that the queue has lost. */
@Controller()
export class Intake implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly inHand = new Set<Promise<void>>();
  private worker?: QueueWorker;

  constructor(
    private readonly reader: Reader,
    private readonly uploads: Uploads,
    private readonly leases: UploadLeases,
    private readonly queues: Queues,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @Answers('intake.ping')
  ping(): true {
    return true;
  }

  onApplicationBootstrap(): void {
    const { signal } = this.stopping;
    const { WAGGLE_PARSERS, WAGGLE_SWEEP_MS } = this.settings;
    setMaxListeners(0, signal);
    this.worker = this.queues.work<IntakeJob>(INTAKE_QUEUE, WAGGLE_PARSERS, ({ fileId }) =>
      this.track(this.reader.read(fileId, signal)),
    );
    const report = (error: unknown) => this.log.warn('Could not sweep for files', { error });
    void this.track(repeat(WAGGLE_SWEEP_MS, signal, () => this.sweep(), report));
  }

  async onModuleDestroy(): Promise<void> {
    await this.worker?.stop();
    this.stopping.abort();
    await Promise.allSettled(this.inHand);
  }

  private async sweep(): Promise<void> {
    for (const file of await this.leases.overdue()) {
      await (file.ended ? this.reader.announce(file.id) : this.uploads.enqueue(file));
    }
  }

  private track(work: Promise<void>): Promise<void> {
    this.inHand.add(work);
    return work.finally(() => this.inHand.delete(work));
  }
}

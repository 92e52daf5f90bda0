import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import PQueue from 'p-queue';
import { Turns } from '../folder/turns.js';
import type { Backends } from './backends.js';
import { describeLimit, limitsOf } from './limits.js';
import type { SandboxRequest, SandboxResult } from './sandbox.js';
import { loadScratch, saveScratch } from './scratch.js';

/** Runs untrusted commands and code, a few at a time. Nothing starts before the first run. */
@Injectable()
export class Sandboxes implements OnApplicationShutdown {
  private readonly queue: PQueue;
  /** So that no run starts from half of another's changes. */
  private readonly turns = new Turns();
  private readonly unfinished = new Set<AbortController>();
  private loaded?: Promise<Backends>;

  constructor(private readonly settings: Settings) {
    this.queue = new PQueue({ concurrency: settings.WAGGLE_SANDBOXES });
  }

  async run(request: SandboxRequest): Promise<SandboxResult> {
    request.signal.throwIfAborted();
    const stop = new AbortController();
    const cancel = () => stop.abort(new WaggleError('CONFLICT', 'The sandbox was stopped.'));
    request.signal.addEventListener('abort', cancel);
    this.unfinished.add(stop);
    try {
      const { signal } = stop;
      return await this.queue.add(() => this.runNow({ ...request, signal }), { signal });
    } finally {
      request.signal.removeEventListener('abort', cancel);
      this.unfinished.delete(stop);
    }
  }

  backends(): Promise<Backends> {
    this.loaded ??= import('./backends.js').then(({ Backends }) => new Backends(this.settings));
    return this.loaded;
  }

  async onApplicationShutdown(): Promise<void> {
    const outage = new WaggleError('UNAVAILABLE', 'This tool-runner is stopping.');
    for (const stop of this.unfinished) stop.abort(outage);
    (await this.loaded)?.stop();
  }

  private async runNow(request: SandboxRequest): Promise<SandboxResult> {
    const { program, mounts, scratch: folder, input = '', signal } = request;
    const limits = { ...limitsOf(this.settings), ...request.limits };
    const backends = await this.backends();
    const scratch = folder ? await this.turns.take(folder, () => loadScratch(folder)) : undefined;
    const job = { program, scratch, input, limits };
    const { changes, needsRealPrograms, ...outcome } = await backends.run(job, mounts, signal);
    signal.throwIfAborted();

    if ('limit' in outcome.ending) {
      const memoryMb = this.settings.WAGGLE_SANDBOX_MEMORY_MB;
      const cause = describeLimit(outcome.ending.limit, limits, memoryMb);
      const undone = folder ? ['Its changes to files were not kept.'] : [];
      return { ...outcome, notes: [cause, ...undone, ...outcome.notes], written: [] };
    }
    if (folder && changes) await this.turns.take(folder, () => saveScratch(folder, changes));
    const files = [...(changes?.written ?? [])].filter(([, content]) => content);
    return { ...outcome, written: files.map(([path]) => path) };
  }
}

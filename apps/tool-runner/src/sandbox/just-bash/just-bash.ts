import { on } from 'node:events';
import type { Settings } from '@waggle/platform';
import { CappedChild, WarmPool } from '@waggle/platform/children';
import { MB, stoppedAt, type Job, type Outcome, type Sandbox } from '../sandbox.js';

/** From a shell process, for each job. */
export type Report =
  | { kind: 'started' }
  | { kind: 'ended'; outcome: Outcome; residentBytes: number }
  | { kind: 'crashed'; reason: string };

class ShellProcess extends CappedChild {
  constructor(memoryMb: number) {
    super(new URL('./shell.entry.js', import.meta.url), memoryMb);
  }

  async run(job: Job, signal: AbortSignal): Promise<Outcome> {
    this.spent = true;
    const options = { signal, close: ['exit'] };
    const reports = on(this.child, 'message', options) as AsyncIterable<[Report]>;
    let timer: NodeJS.Timeout | undefined;
    void this.send(job);
    try {
      for await (const [report] of reports) {
        if (report.kind === 'crashed') throw new Error(`just-bash failed: ${report.reason}`);
        if (report.kind === 'ended') {
          // The next job must not be stopped for the memory that this one took.
          this.spent = report.residentBytes > (this.memoryMb * MB) / 3;
          return report.outcome;
        }
        timer = setTimeout(() => this.stop(), job.limits.timeMs);
      }
    } finally {
      clearTimeout(timer);
    }
    if (this.ranOutOfMemory) return stoppedAt('memory');
    if (timer && this.child.killed) return stoppedAt('time');
    throw new Error(`just-bash ended with ${this.howItEnded}.`);
  }
}

/** A simulated shell, with Python and JavaScript in WebAssembly. It needs nothing of the host. */
export class JustBash implements Sandbox {
  readonly name = 'just-bash';
  private readonly pool: WarmPool<ShellProcess>;

  constructor({ WAGGLE_SANDBOX_MEMORY_MB, WAGGLE_SANDBOX_IDLE_MS }: Settings) {
    this.pool = new WarmPool(
      () => new ShellProcess(WAGGLE_SANDBOX_MEMORY_MB),
      WAGGLE_SANDBOX_IDLE_MS,
    );
  }

  async run(job: Job, signal: AbortSignal): Promise<Outcome> {
    const shell = this.pool.take();
    try {
      return await shell.run(job, signal);
    } finally {
      this.pool.giveBack(shell);
    }
  }

  stop(): void {
    this.pool.stop();
  }
}

import { fork, type ChildProcess } from 'node:child_process';
import { Worker } from 'node:worker_threads';

/** A child ends itself with this signal when it passes its memory limit. */
export const OVER_MEMORY = 'SIGUSR2';

/** A process with no environment. A thread would not do: nothing limits its buffers' memory. */
export class CappedChild {
  protected readonly child: ChildProcess;
  /** Set while it is in the middle of a job, and once it has grown too large to keep. */
  protected spent = false;

  /** The entry must call `keepWatch`. */
  constructor(
    entry: URL,
    readonly memoryMb: number,
  ) {
    this.child = fork(entry, [String(memoryMb), String(process.pid)], {
      execArgv: [`--max-old-space-size=${Math.floor(memoryMb * 0.75)}`],
      env: {},
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child.on('error', () => this.stop());
  }

  /** Whether it can take another job. */
  get ready(): boolean {
    const { connected, killed, exitCode, signalCode } = this.child;
    return connected && !killed && (exitCode ?? signalCode) === null && !this.spent;
  }

  stop(): void {
    this.child.kill('SIGKILL');
  }

  /** V8 aborts when its heap is full. */
  protected get ranOutOfMemory(): boolean {
    return this.child.signalCode === OVER_MEMORY || this.child.signalCode === 'SIGABRT';
  }

  protected get howItEnded(): string {
    return this.child.signalCode ?? `exit code ${this.child.exitCode}`;
  }

  /** A send fails only if the process has died, which its exit reports. */
  protected send(message: object): Promise<unknown> {
    return new Promise((resolve) => this.child.send(message, resolve));
  }
}

/** In the child: ends it when it passes its memory limit, or when its parent is gone. */
export function keepWatch(): void {
  const [memoryMb = 0, parent] = process.argv.slice(2).map(Number);
  new Worker(new URL('./watchdog.entry.js', import.meta.url), {
    workerData: { maxBytes: memoryMb * 2 ** 20, parent },
  }).unref();
}

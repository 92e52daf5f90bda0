import type { Environment } from '@waggle/platform/settings';
import { CliProcess, type CliResult } from '../cli.js';

/** One `waggle serve NAME...`. A gateway keeps its port through restarts. */
export class ServiceProcess {
  url?: string;
  private cli: CliProcess;
  private earlierLogs = '';

  constructor(
    readonly names: string[],
    private readonly env: Environment,
    private readonly nodeArgs?: string[],
  ) {
    this.cli = this.spawn();
  }

  get pid(): number {
    return this.cli.pid;
  }

  async ready(): Promise<this> {
    this.url = await this.cli.ready();
    return this;
  }

  signal(signal: NodeJS.Signals): void {
    this.cli.signal(signal);
  }

  /** Waits for the exit. */
  stop(signal?: NodeJS.Signals): Promise<CliResult> {
    return this.cli.stop(signal);
  }

  /** Stops it if it still runs, starts it again, and waits until it is ready. */
  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.stop(signal);
    this.earlierLogs = this.logs();
    this.cli = this.spawn();
    await this.ready();
  }

  /** All that it has printed, before its restarts too. */
  logs(): string {
    return this.earlierLogs + this.cli.stdout + this.cli.stderr;
  }

  private spawn(): CliProcess {
    const port = this.url && { WAGGLE_PORT: new URL(this.url).port };
    const options = { env: { ...this.env, ...port }, nodeArgs: this.nodeArgs };
    return new CliProcess(['serve', ...this.names], options);
  }
}

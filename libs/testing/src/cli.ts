import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath, type Environment } from '@waggle/platform/settings';
import { cleanEnvironment, tempFolder } from './environment.js';
import { until } from './until.js';

export interface CliOptions {
  /** Over a clean environment. Without WAGGLE_DATA_DIR the command gets a new data folder. */
  env?: Environment;
  /** By default a folder with no `.env`. */
  cwd?: string;
  nodeArgs?: string[];
}

export interface CliResult {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The built `waggle` command, running. */
export class CliProcess {
  stdout = '';
  stderr = '';
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<CliResult>;
  private ended = false;

  constructor(args: string[], { env = {}, cwd, nodeArgs = [] }: CliOptions = {}) {
    const program = process.env.WAGGLE_TEST_PROGRAM ?? packagePath('bin', 'waggle.js');
    const dataDir = env.WAGGLE_DATA_DIR ?? join(tempFolder(), 'data');
    this.child = spawn(process.execPath, [...nodeArgs, program, ...args], {
      cwd: cwd ?? process.env.WAGGLE_TEST_FOLDER ?? tmpdir(),
      env: { ...cleanEnvironment(), ...env, WAGGLE_DATA_DIR: dataDir },
    });
    this.child.stdin.on('error', () => undefined); // It may exit without reading.
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(() => {
      this.ended = true;
      return { code: this.child.exitCode, stdout: this.stdout, stderr: this.stderr };
    });
  }

  get pid(): number {
    return this.child.pid ?? Number.NaN;
  }

  /** Waits for this on stdout or stderr, and fails if the process ends without it. */
  waitFor(pattern: RegExp, timeoutMs = 120_000): Promise<RegExpExecArray> {
    return until(() => {
      const match = pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
      if (match || !this.ended) return match;
      throw new Error(`waggle ended without printing ${pattern}:\n${this.stdout}${this.stderr}`);
    }, timeoutMs);
  }

  /** Waits until `start` or `serve` is ready, and gives the gateway's URL if it has one. */
  async ready(): Promise<string | undefined> {
    return (await this.waitFor(/^Waggle is ready(?: at (\S+))?\n/m))[1];
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Waits for the exit. A frozen process is thawed to take the signal. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<CliResult> {
    this.signal(signal);
    this.signal('SIGCONT');
    return this.exited;
  }
}

/** Runs `waggle ARGS` to its end, with `input` on stdin. */
export function runCli(args: string[], options: CliOptions & { input?: string } = {}) {
  const cli = new CliProcess(args, options);
  cli.child.stdin.end(options.input);
  return cli.exited;
}

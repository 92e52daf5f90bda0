import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import { readIfPresent, writePrivate } from '../files.js';
import { poll } from '../poll.js';
import { endProcess, identify, pidOf, signalProcess } from '../processes/identity.js';
import { freePort } from '../processes/ports.js';
import type { Program } from '../programs/find.js';
import type { Progress } from '../programs/obtain.js';
import type { ServerKind, Site } from './kind.js';
import { complaintIn, spawnLogged } from './spawn.js';

export interface ServerOptions extends Progress {
  /** Keeps the servers out of reach of the terminal's Ctrl-C, and starts again any that dies. */
  supervise?: boolean;
}

const RESTART_PAUSE_MS = { first: 100, longest: 10_000 };

export function folderOf(kind: ServerKind, settings: Settings): string {
  return join(settings.WAGGLE_DATA_DIR, 'servers', kind.name);
}

/** Ends the data folder's server of this kind, whoever started it, if it is still that process. */
export async function endServer(kind: ServerKind, settings: Settings, signal = kind.stopSignal) {
  const record = `${folderOf(kind, settings)}.process`;
  const id = readIfPresent(record);
  if (id) await endProcess(id, signal, settings.WAGGLE_STOP_TIMEOUT_MS);
  rmSync(record, { force: true });
}

function passwordOf(folder: string): string {
  const stored = readIfPresent(`${folder}.password`);
  if (stored) return stored;
  const password = randomBytes(24).toString('hex');
  writePrivate(`${folder}.password`, password);
  return password;
}

/** One server in the data folder. It keeps its port through stops and starts. */
export class LocalServer {
  private readonly site: Site;
  private readonly log: string;
  private port = 0;
  private id = '';
  private wanted = new AbortController();
  private starting: Promise<void> = Promise.resolve();

  constructor(
    readonly kind: ServerKind,
    program: Program,
    private readonly settings: Settings,
    private readonly options: ServerOptions,
  ) {
    const folder = folderOf(kind, settings);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.site = { program, folder, password: passwordOf(folder) };
    this.log = `${folder}.log`;
  }

  get pid(): number {
    return pidOf(this.id);
  }

  get url(): string {
    return this.kind.url(this.site.password, this.port);
  }

  /** Resolves once it takes connections. */
  async start(): Promise<void> {
    await this.stop();
    this.options.signal?.throwIfAborted();
    this.wanted = new AbortController();
    process.once('exit', this.abandon);
    await (this.starting = this.bringUp(this.wanted.signal));
  }

  /** Resolves once it has exited. */
  async stop(signal?: NodeJS.Signals): Promise<void> {
    this.wanted.abort();
    await this.starting.catch(() => undefined);
    await endServer(this.kind, this.settings, signal);
    process.off('exit', this.abandon);
  }

  private readonly abandon = () => signalProcess(this.id, this.kind.stopSignal);

  private async bringUp(wanted: AbortSignal): Promise<void> {
    const mayMove = this.port === 0;
    const up = await poll(
      async () => {
        if (mayMove) this.port = await freePort();
        if (await this.launch(wanted)) return true;
        const output = readIfPresent(this.log) ?? '';
        if (this.kind.notYet?.test(output)) return false;
        if (mayMove && /address already in use/i.test(output)) return false;
        throw this.failure();
      },
      this.settings.WAGGLE_START_TIMEOUT_MS,
      wanted,
    );
    if (!up) throw this.failure();
  }

  /** False if the process gave up. */
  private async launch(wanted: AbortSignal): Promise<boolean> {
    const { kind, site, log, options } = this;
    const launch = await kind.prepare(site, this.port);
    const child = spawnLogged(site.program, launch, log, options.supervise ?? false);
    this.id = (child.pid && identify(child.pid)) || '';
    writeFileSync(`${site.folder}.process`, this.id);
    await once(child, 'spawn');

    const exited = () => child.exitCode !== null || child.signalCode !== null;
    const settled = () => exited() || kind.ready.test(readIfPresent(log) ?? '');
    if (!(await poll(settled, this.settings.WAGGLE_START_TIMEOUT_MS, wanted))) {
      await endServer(kind, this.settings);
      throw this.failure('did not start within WAGGLE_START_TIMEOUT_MS');
    }
    if (exited()) return false;
    if (options.supervise) child.once('exit', () => void this.revive(wanted));
    return true;
  }

  private async revive(wanted: AbortSignal): Promise<void> {
    let news = `${this.kind.title} stopped unexpectedly.`;
    for (let pause = RESTART_PAUSE_MS.first; !wanted.aborted; pause *= 2) {
      this.options.onProgress?.(`${news} Starting it again.`);
      try {
        await sleep(Math.min(pause, RESTART_PAUSE_MS.longest), undefined, { signal: wanted });
        return await (this.starting = this.bringUp(wanted));
      } catch (error) {
        news = messageOf(error);
      }
    }
  }

  private failure(what = 'did not start'): WaggleError {
    const message = `${this.kind.title} ${what}: ${complaintIn(this.log)} (see ${this.log}).`;
    return new WaggleError('UNAVAILABLE', message);
  }
}

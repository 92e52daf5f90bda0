import { closeSync, fchmodSync, openSync, readdirSync, readFileSync, statfsSync } from 'node:fs';
import { MB, WORK, type Limit, type Limits } from '../sandbox.js';

function field(status: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
}

/**
 * A sandbox as the service sees it. Its folders are opened before its program starts, so nothing
 * that the program does can point them elsewhere, and they outlast its last process.
 */
export class Gauges {
  private readonly root: number;
  private readonly proc: number;
  private readonly work: number;
  private readonly filesAtStart: number;

  constructor(
    pid: number,
    private readonly limits: Limits,
    private readonly memoryMb: number,
  ) {
    this.root = openSync(`/proc/${pid}/root`, 'r');
    this.proc = openSync(`/proc/self/fd/${this.root}/proc`, 'r');
    this.work = openSync(`/proc/self/fd/${this.root}${WORK}`, 'r');
    this.filesAtStart = this.disk().files;
  }

  /** The limit that it is past now. */
  passed(): Limit | undefined {
    const { full, files } = this.disk();
    if (full) return 'disk';
    if (files - this.filesAtStart > this.limits.files) return 'files';

    const statuses = this.statuses();
    const total = (name: string) => statuses.reduce((sum, status) => sum + field(status, name), 0);
    if (total('Threads') > this.limits.processes) return 'processes';
    const kibibytes = total('RssAnon') + total('RssShmem') + total('VmSwap');
    return kibibytes * 1024 > this.memoryMb * MB ? 'memory' : undefined;
  }

  /** The working folder's path for the service, once no process of the sandbox is left. */
  openWork(): string {
    fchmodSync(this.work, 0o700);
    return `/proc/self/fd/${this.work}`;
  }

  close(): void {
    for (const descriptor of [this.root, this.proc, this.work]) closeSync(descriptor);
  }

  private disk(): { full: boolean; files: number } {
    const { bfree, files, ffree } = statfsSync(`/proc/self/fd/${this.root}`);
    return { full: bfree === 0, files: files - ffree };
  }

  private statuses(): string[] {
    const proc = `/proc/self/fd/${this.proc}`;
    return readdirSync(proc)
      .filter((name) => /^\d+$/.test(name))
      .map((pid) => {
        try {
          return readFileSync(`${proc}/${pid}/status`, 'latin1');
        } catch {
          // It has just ended.
          return '';
        }
      });
  }
}

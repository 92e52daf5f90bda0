import { existsSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '@waggle/platform/settings';
import { tempFolder } from '@waggle/testing';

type Call = 'open' | 'lstat' | 'realpath';

/** A workspace folder on which the services' file system calls can be counted, slowed and held. */
export class Disk {
  readonly folder = realpathSync(tempFolder());
  readonly nodeArgs = ['--import', pathToFileURL(packagePath('e2e/chaos/slow-disk.js')).href];
  readonly env;
  private readonly controls = tempFolder();

  /** The delay comes both before and after each `open`. */
  constructor(delayMs = 0) {
    this.env = {
      WAGGLE_WORKSPACE_DIR: this.folder,
      DISK_CONTROLS: this.controls,
      DISK_DELAY_MS: String(delayMs),
    };
  }

  has(file: string): boolean {
    return existsSync(join(this.folder, file));
  }

  /** Such calls wait until the returned function is called. */
  hold(call: Call, file: string): () => void {
    const flag = join(this.controls, `${call}-${file}.hold`);
    writeFileSync(flag, '');
    return () => rmSync(flag);
  }

  count(call: Call, file: string, stage: 'calls' | 'returns' = 'calls'): number {
    const tally = join(this.controls, `${call}-${file}.${stage}`);
    return statSync(tally, { throwIfNoEntry: false })?.size ?? 0;
  }
}

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import {
  codeOf,
  holdersOf,
  holdShared,
  isAlive,
  pidOf,
  readIfPresent,
  thisProcess,
  tryLock,
  writePrivate,
  type Release,
} from '@waggle/servers';

/** How a local command reaches the running instance. */
export interface Address {
  url: string;
  token: string;
  /** Of its PostgreSQL, if it started that itself. */
  databaseUrl?: string;
}

/** Who runs an instance in the data folder, and who uses it. */
export class DataFolder {
  readonly path: string;
  private readonly lock: string;
  private readonly addressFile: string;
  private readonly guests: string;

  constructor(settings: Settings) {
    this.path = settings.WAGGLE_DATA_DIR;
    this.lock = join(this.path, 'lock');
    this.addressFile = join(this.path, 'instance.json');
    this.guests = join(this.path, 'guests');
  }

  /** Makes this process the owner, unless another is. */
  claim(): Release | undefined {
    const release = this.explained(() => tryLock(this.lock));
    if (!release) return undefined;
    const leave = () => {
      process.off('exit', leave);
      this.withdraw();
      release();
    };
    process.once('exit', leave);
    return leave;
  }

  ownerPid(): number | undefined {
    return this.explained(() => holdersOf(this.lock)).map(pidOf)[0];
  }

  inUse(): WaggleError {
    const url = this.address()?.url;
    const owner = `process ${this.ownerPid()}${url ? `, at ${url}` : ''}`;
    return new WaggleError(
      'CONFLICT',
      `The data folder ${this.path} is in use by another Waggle (${owner}). Stop that one, or set WAGGLE_DATA_DIR to another folder.`,
    );
  }

  announce(address: Address): void {
    writePrivate(this.addressFile, JSON.stringify({ ...address, process: thisProcess() }));
  }

  withdraw(): void {
    rmSync(this.addressFile, { force: true });
  }

  /** Nothing when the file is a dead instance's, whose port may be anyone's by now. */
  address(): Address | undefined {
    const text = this.explained(() => readIfPresent(this.addressFile));
    if (!text) return undefined;
    const { process: owner, ...address } = JSON.parse(text) as Address & { process: string };
    return isAlive(owner) ? address : undefined;
  }

  /** An instance that was started for one command stays until its guests have left. */
  visit(): Release {
    return this.explained(() => holdShared(this.guests));
  }

  hasGuests(): boolean {
    return holdersOf(this.guests).length > 0;
  }

  private explained<Result>(touch: () => Result): Result {
    try {
      return touch();
    } catch (error) {
      if (!codeOf(error)) throw error;
      throw new WaggleError(
        'UNAVAILABLE',
        `Cannot use the data folder ${this.path} (${codeOf(error)}). Set WAGGLE_DATA_DIR to a folder that you can write to.`,
      );
    }
  }
}

import { join } from 'node:path';
import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { Bubblewrap } from './bubblewrap/bubblewrap.js';
import { Copies, type Held } from './copies.js';
import { JustBash } from './just-bash/just-bash.js';
import { writeOpenFile } from './open-files.js';
import type { FileMount, Job, Mount, Outcome, Program, StoredMount } from './sandbox.js';

/** Gives each job to the backend that the settings and the host call for. */
export class Backends {
  readonly copies: Copies;
  private readonly justBash: JustBash;
  private probed?: Promise<Bubblewrap | string>;

  constructor(private readonly settings: Settings) {
    this.copies = new Copies(settings.WAGGLE_SANDBOX_IDLE_MS);
    this.justBash = new JustBash(settings);
  }

  async run(job: Omit<Job, 'mounts'>, mounts: Mount[], signal: AbortSignal): Promise<Outcome> {
    const backend = await this.choose(job.program.language);
    const held: Held = [];
    try {
      const placed = await Promise.all(
        mounts.map(async (mount) => ('open' in mount ? this.fetch(mount, held) : mount)),
      );
      signal.throwIfAborted();
      const whole = { ...job, mounts: placed };
      const outcome = await backend.run(whole, signal);
      if (!outcome.needsRealPrograms || this.settings.WAGGLE_SANDBOX !== 'auto') return outcome;
      const real = await this.bubblewrap();
      if (typeof real === 'string' || real.lacks(job.program).length > 0) return outcome;
      return await real.run(whole, signal);
    } finally {
      for (const release of held) release();
    }
  }

  async choose(language: Program['language']): Promise<JustBash | Bubblewrap> {
    const choice = this.settings.WAGGLE_SANDBOX;
    if (choice === 'just-bash' || (choice === 'auto' && language === 'shell')) return this.justBash;
    const found = await this.bubblewrap();
    if (typeof found !== 'string' && found.runs(language)) return found;
    if (choice === 'auto') return this.justBash;
    const cause = typeof found === 'string' ? found : `It finds no ${language} under /usr.`;
    throw new WaggleError(
      'CONFLICT',
      `Nothing can be run: WAGGLE_SANDBOX is bubblewrap, which does not work here. ${cause}`,
    );
  }

  /** Or why it does not work here. */
  bubblewrap(): Promise<Bubblewrap | string> {
    return (this.probed ??= Bubblewrap.probe(this.settings, this.copies).catch(messageOf));
  }

  stop(): void {
    this.justBash.stop();
    this.copies.removeAll();
  }

  private async fetch(mount: StoredMount, held: Held): Promise<FileMount> {
    const path = await this.copies.shared(`file ${mount.id}`, held, async (folder) =>
      writeOpenFile(join(folder, 'file'), await mount.open()),
    );
    return { at: mount.at, path };
  }
}

import { rmSync } from 'node:fs';
import { chmod, chown, lstat, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isAlive, thisProcess, unprivilegedAccount } from '@waggle/servers';

const LEFTOVER = /^waggle-sandbox-(\d+-[0-9a-f]+)-/;
const DAY_MS = 86_400_000;
const WHOLE = { recursive: true, force: true };

interface Kept {
  folder: Promise<string>;
  value: Promise<unknown>;
  users: number;
  timer?: NodeJS.Timeout;
}

/** What a run holds, and lets go of when it ends. */
export type Held = (() => unknown)[];

async function removeLeftovers(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const [, owner] = LEFTOVER.exec(name) ?? [];
    if (!owner || isAlive(owner)) continue;
    const path = join(tmpdir(), name);
    if ((await lstat(path)).uid === process.getuid?.()) await rm(path, WHOLE);
  }
}

/** Private temporary folders for what sandboxes are shown. A killed process's go at the next use. */
export class Copies {
  private readonly kept = new Map<string, Kept>();
  private readonly folders = new Set<string>();
  private readonly prefix = join(tmpdir(), `waggle-sandbox-${thisProcess()}-`);

  constructor(private readonly idleMs: number) {
    // Another process may be at the same work, or the folder may not be ours to list.
    removeLeftovers().catch(() => undefined);
  }

  async forOneRun(held: Held): Promise<string> {
    const folder = await this.create();
    held.push(() => this.remove(folder));
    return folder;
  }

  /** What `make` gives is shared by all runs that name it, until none has for a while. */
  shared<Value>(name: string, held: Held, make: (folder: string) => Promise<Value> | Value) {
    // No copy lives long enough for a cleaner of temporary files to take a part of it.
    const key = `${Math.floor(Date.now() / DAY_MS)} ${name}`;
    const kept = this.kept.get(key) ?? this.keep(key, make);
    clearTimeout(kept.timer);
    kept.users++;
    held.push(() => {
      if (--kept.users > 0) return;
      kept.timer = setTimeout(() => this.drop(key, kept), this.idleMs).unref();
    });
    return kept.value as Promise<Value>;
  }

  removeAll(): void {
    for (const folder of this.folders) rmSync(folder, WHOLE);
  }

  private keep(key: string, make: (folder: string) => unknown): Kept {
    const folder = this.create();
    const kept = { folder, value: folder.then(make), users: 0 };
    this.kept.set(key, kept);
    kept.value.catch(() => this.drop(key, kept));
    return kept;
  }

  private drop(key: string, kept: Kept): void {
    if (this.kept.get(key) === kept) this.kept.delete(key);
    kept.folder.then((folder) => this.remove(folder)).catch(() => undefined);
  }

  /** Under root, bubblewrap runs as another account, which must get in. */
  private async create(): Promise<string> {
    const folder = await mkdtemp(this.prefix);
    this.folders.add(folder);
    const account = unprivilegedAccount();
    if (account) {
      await chown(folder, 0, account.gid);
      await chmod(folder, 0o710);
    }
    return folder;
  }

  private async remove(folder: string): Promise<void> {
    await rm(folder, WHOLE);
    this.folders.delete(folder);
  }
}

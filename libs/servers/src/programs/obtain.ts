import { chmod, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import { poll } from '../poll.js';
import { tryLock } from '../processes/lock.js';
import { Apt, hasApt } from './apt.js';
import { describeNeed, howToInstall, type Need } from './catalog.js';
import { findFetched, findInTree, findProgram, shelfOf, type Program } from './find.js';

export interface Progress {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
}

function unavailable(need: Need, reason: string): WaggleError {
  const what = `${describeNeed(need)} was not found and could not be fetched (${reason}).`;
  return new WaggleError('UNAVAILABLE', `${what} ${howToInstall(need)}`);
}

/** The tree appears whole or not at all, and of several processes only one fetches it. */
async function fetchTree(need: Need, shelf: string, apt: Apt, { onProgress, signal }: Progress) {
  const cache = dirname(shelf);
  // Whatever the umask, the account that runs PostgreSQL must get in.
  for (const folder of [cache, shelf]) {
    if (await mkdir(folder, { recursive: true })) await chmod(folder, 0o755);
  }
  onProgress?.(`Fetching ${need.title} into ${cache}`);
  const release = await poll(() => tryLock(`${shelf}.lock`), Infinity, signal);
  const draft = `${shelf}.part`;
  try {
    const fetchedMeanwhile = await findFetched(need, shelf);
    if (fetchedMeanwhile) return fetchedMeanwhile;
    await rm(draft, { recursive: true, force: true });
    await apt.unpack(need.packages, draft);
    const version = (await findInTree(need, draft))?.version;
    if (!version) return undefined;
    await rm(join(shelf, version), { recursive: true, force: true });
    await rename(draft, join(shelf, version));
    return await findFetched(need, shelf);
  } finally {
    await rm(draft, { recursive: true, force: true });
    release?.();
  }
}

/** Finds each program or else fetches it, in the order given. */
export async function obtainPrograms(
  needs: Need[],
  settings: Settings,
  progress: Progress = {},
): Promise<Program[]> {
  const found = await Promise.all(needs.map((need) => findProgram(need, settings)));
  const scratch = join(settings.WAGGLE_CACHE_DIR, `apt-${crypto.randomUUID()}`);
  const apt = new Apt(scratch, {
    timeout: settings.WAGGLE_FETCH_TIMEOUT_MS,
    signal: progress.signal,
  });

  async function fetchProgram(need: Need): Promise<Program> {
    if (!hasApt()) throw unavailable(need, 'fetching works only on Debian and Ubuntu');
    const program = await fetchTree(need, shelfOf(need, settings), apt, progress).catch(
      (error: unknown) => {
        progress.signal?.throwIfAborted();
        const message = messageOf(error);
        throw unavailable(need, /^E: (.*)$/m.exec(message)?.[1] ?? message.replace(/\s+/g, ' '));
      },
    );
    if (!program) throw unavailable(need, "this system's package is too old or does not run");
    return program;
  }

  try {
    const programs: Program[] = [];
    for (const [at, need] of needs.entries())
      programs.push(found[at] ?? (await fetchProgram(need)));
    return programs;
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
  }
}

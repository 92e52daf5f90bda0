import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Started } from './launch.js';
import type { Tail } from './tail.js';

/** A process that has left its group may hold the output open for ever. */
const LAST_OUTPUT_MS = 1000;

/** Gives the exit code, or nothing if it was killed: at the time limit, or by the signal. */
export async function follow(
  { child, kill }: Started,
  tail: Tail,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<number | undefined> {
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => tail.add(text));
  }
  const closed = once(child, 'close').catch(() => undefined);
  const clock = setTimeout(kill, timeoutMs);
  signal.addEventListener('abort', kill);
  try {
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    kill();
    await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    return exitCode ?? undefined;
  } finally {
    clearTimeout(clock);
    signal.removeEventListener('abort', kill);
    for (const stream of child.stdio) stream?.destroy();
  }
}

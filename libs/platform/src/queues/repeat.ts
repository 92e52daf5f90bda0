import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a chore now and after each pause, never overlapping, until the signal is aborted. */
export async function repeat(
  pauseMs: number,
  signal: AbortSignal,
  chore: () => Promise<void>,
  onFailure: (error: unknown) => void,
): Promise<void> {
  while (!signal.aborted) {
    await chore().catch(onFailure);
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
  }
}

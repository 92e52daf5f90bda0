import { setTimeout as sleep } from 'node:timers/promises';

const PAUSE_MS = 15;

/** The first truthy result of `look`, or nothing once the time is up. */
export async function poll<Result>(
  look: () => Result | Promise<Result>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const result = await look();
    if (result) return result;
    if (performance.now() > deadline) return undefined;
    await sleep(PAUSE_MS, undefined, { signal });
  }
}

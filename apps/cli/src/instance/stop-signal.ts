export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs `work` with a signal that SIGINT, SIGTERM or SIGHUP aborts, and takes a failure after that
 * for the abort itself. Repeats change nothing: under npm one Ctrl-C arrives twice.
 */
export async function untilStopped(
  work: (signal: AbortSignal, stopped: Promise<void>) => Promise<void>,
): Promise<void> {
  const stop = new AbortController();
  const stopped = new Promise<void>((resolve) => (stop.signal.onabort = () => resolve()));
  for (const name of STOP_SIGNALS) process.on(name, () => stop.abort());
  try {
    await work(stop.signal, stopped);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  }
}

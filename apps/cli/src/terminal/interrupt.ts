/** Under npm one Ctrl-C arrives twice. */
const ECHO_MS = 500;

/** Runs `work` with a signal that the first Ctrl-C aborts. A second one ends the process. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const interrupt = new AbortController();
  const stopListening = () => process.off('SIGINT', onInterrupt);
  function onInterrupt() {
    interrupt.abort();
    setTimeout(stopListening, ECHO_MS);
  }

  process.on('SIGINT', onInterrupt);
  try {
    return await work(interrupt.signal);
  } finally {
    stopListening();
  }
}

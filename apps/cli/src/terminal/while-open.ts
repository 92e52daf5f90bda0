import { setTimeout as sleep } from 'node:timers/promises';

const RECHECK_MS = 1000;

/** Gives a prompt a signal that takes it away once its question is settled elsewhere. */
export function whileOpen<Answer>(
  isOpen: () => Promise<boolean>,
  interrupt: AbortSignal,
  prompt: (signal: AbortSignal) => Promise<Answer>,
): Promise<Answer> {
  const over = new AbortController();
  const signal = AbortSignal.any([interrupt, over.signal]);
  const watch = async () => {
    do await sleep(RECHECK_MS, undefined, { signal });
    while (await isOpen());
  };
  // If the watch fails, the next request meets the same failure and reports it.
  const dismiss = () => over.abort();
  watch().then(dismiss, dismiss);
  return prompt(signal).finally(dismiss);
}

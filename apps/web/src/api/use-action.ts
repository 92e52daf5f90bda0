import { useState } from 'react';

/** Something that a person sets off, with what a control needs to show for it. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  function run(...args: Args): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    action(...args)
      .catch(setError)
      .finally(() => setBusy(false));
  }

  return { run, busy, error, dismiss: () => setError(undefined) };
}

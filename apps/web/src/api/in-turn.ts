/** One call at a time, so that an old reply never overwrites a new one. A burst makes one more. */
export function inTurn(action: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    last = last.then(() => {
      waiting = false;
      return action();
    });
  };
}

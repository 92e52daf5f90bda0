interface Waiting<Input, Output> {
  input: Input;
  resolve: (output: Output) => void;
  reject: (error: unknown) => void;
}

const MAX_GROUP = 64;

/**
 * Group commit: what arrives while one statement is in flight goes into the next, so a lone caller
 * waits for nothing. Two inputs with the same key never share a statement. When a group fails,
 * each of its callers gets the error, and can try again alone.
 */
export function grouped<Input, Output>(
  keyOf: (input: Input) => string,
  execute: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  let waiting: Waiting<Input, Output>[] = [];
  let busy = false;

  function takeGroup(): Waiting<Input, Output>[] {
    const group = new Map<string, Waiting<Input, Output>>();
    waiting = waiting.filter((entry) => {
      const key = keyOf(entry.input);
      if (group.size === MAX_GROUP || group.has(key)) return true;
      group.set(key, entry);
      return false;
    });
    return [...group.values()];
  }

  async function drain(): Promise<void> {
    busy = true;
    while (waiting.length > 0) {
      const group = takeGroup();
      try {
        const outputs = await execute(group.map(({ input }) => input));
        group.forEach(({ resolve }, index) => resolve(outputs[index] as Output));
      } catch (error) {
        group.forEach(({ reject }) => reject(error));
      }
    }
    busy = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!busy) void drain();
    });
}

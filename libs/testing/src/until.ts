import { poll } from '@waggle/servers';

type Truthy<Value> = Exclude<Value, false | 0 | '' | null | undefined>;

/** Waits for a truthy result and gives it. A condition that throws fails the wait at once. */
export async function until<Value>(
  condition: () => Value | Promise<Value>,
  timeoutMs = 45_000,
): Promise<Truthy<Value>> {
  const result = await poll(condition, timeoutMs);
  if (!result) throw new Error(`Waited ${timeoutMs} ms in vain for: ${String(condition)}`);
  return result as Truthy<Value>;
}

import { fork } from 'node:child_process';
import { once } from 'node:events';

export interface Forked<Greeting> {
  pid: number;
  /** The message that it sent when it was ready. */
  greeting: Greeting;
  stop: () => Promise<void>;
}

/**
 * Starts a Node program with only these variables, so no key, proxy or tracing setting reaches it.
 * The program must send one message when ready, and exit when disconnected.
 */
export async function forkProgram<Greeting>(
  file: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<Forked<Greeting>> {
  const child = fork(file, args, { env, execArgv: [] });
  const exited = once(child, 'exit');
  const [greeting] = (await Promise.race([
    once(child, 'message'),
    exited.then(() => Promise.reject(new Error(`${file} ended before it was ready.`))),
  ])) as [Greeting];

  async function stop() {
    if (child.connected) child.disconnect();
    await exited;
  }
  return { pid: child.pid ?? Number.NaN, greeting, stop };
}

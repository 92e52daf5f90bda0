import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs one step, with its output on stderr. If it fails or a signal comes, this process ends.
 * @param {string} title
 * @param {string[]} command
 */
export async function runStep(title, [program = '', ...args], env = {}) {
  console.error(title);
  const child = spawn(program === 'node' ? process.execPath : program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ['ignore', process.stderr, process.stderr],
    detached: true,
  });
  /** @param {NodeJS.Signals} signal */
  function interrupt(signal) {
    process.exitCode = 128 + constants.signals[signal];
    // The whole group, since npm and shells do not pass every signal on.
    if (child.pid) process.kill(-child.pid, 'SIGTERM');
  }

  for (const signal of SIGNALS) process.on(signal, interrupt);
  const [code] = await once(child, 'exit');
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (process.exitCode) process.exit();
  if (code !== 0) {
    console.error(`${title} failed; the reason is above.`);
    process.exit(1);
  }
}

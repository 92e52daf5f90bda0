import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, existsSync, openSync, renameSync } from 'node:fs';
import { readIfPresent } from '../files.js';
import type { Program } from '../programs/find.js';
import type { Launch } from './kind.js';

/**
 * Runs the program with none of our environment, which holds keys. It writes to a new log file
 * rather than a pipe, which would break if we died.
 */
export function spawnLogged(
  program: Program,
  { args, cwd, account, openFolder }: Launch,
  log: string,
  detached: boolean,
): ChildProcess {
  if (existsSync(log)) renameSync(log, `${log}.1`);
  const output = openSync(log, 'a', 0o600);
  const folders = openFolder ? [openSync(openFolder, 'r')] : [];
  try {
    return spawn(program.path, args, {
      ...account,
      cwd,
      detached,
      env: { PATH: '/usr/bin:/bin', LC_ALL: 'C', ...program.env },
      stdio: ['ignore', output, output, ...folders],
    });
  } finally {
    [output, ...folders].forEach((descriptor) => closeSync(descriptor));
  }
}

/** The line of a log that best says why its program gave up. */
export function complaintIn(log: string): string {
  const lines = (readIfPresent(log) ?? '').trim().split('\n');
  return lines.findLast((line) => /fatal|panic|error|\[FTL\]/i.test(line)) ?? lines.at(-1) ?? '';
}

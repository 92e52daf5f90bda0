import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { codeOf, readIfPresent } from '../files.js';
import { poll } from '../poll.js';

/** "PID-BIRTH". Unlike a pid it never comes to mean another process, so it is safe to store. */
export type ProcessId = string;

function birthOnLinux(pid: number): string | undefined {
  const stat = readIfPresent(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z') return undefined;
  return `${readIfPresent('/proc/sys/kernel/random/boot_id')} ${fields[18]}`;
}

function birthElsewhere(pid: number): string | undefined {
  const { stdout } = spawnSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { TZ: 'UTC' },
  });
  return stdout.trim() || undefined;
}

/** Nothing, if no such process is alive. */
export function identify(pid: number): ProcessId | undefined {
  const birth = process.platform === 'linux' ? birthOnLinux(pid) : birthElsewhere(pid);
  return birth && `${pid}-${createHash('sha256').update(birth).digest('hex').slice(0, 16)}`;
}

export function thisProcess(): ProcessId {
  const id = identify(process.pid);
  if (!id) throw new Error('Cannot read the start time of this process. Is /proc mounted?');
  return id;
}

export function pidOf(id: ProcessId): number {
  return Number.parseInt(id, 10);
}

export function isAlive(id: ProcessId): boolean {
  return pidOf(id) > 0 && identify(pidOf(id)) === id;
}

export function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isAlive(id)) process.kill(pidOf(id), signal);
  } catch (error) {
    if (codeOf(error) !== 'ESRCH') throw error;
  }
}

/** Ends the process, even a frozen one, and waits for that. Past the time-out it is killed. */
export async function endProcess(id: ProcessId, signal: NodeJS.Signals, timeoutMs: number) {
  for (const attempt of [signal, 'SIGKILL'] as const) {
    signalProcess(id, attempt);
    signalProcess(id, 'SIGCONT');
    if (await poll(() => !isAlive(id), timeoutMs)) return;
  }
}

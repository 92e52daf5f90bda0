import { readFileSync } from 'node:fs';
import { listIfPresent } from '@waggle/servers';
import { sum } from './statistics.js';

/** Linux reports CPU time in hundredths of a second, whatever the kernel's own tick. */
const TICK_MS = 10;

interface Process {
  pid: number;
  parent: number;
  /** User and system time, with that of the children that it has reaped. */
  cpuMs: number;
}

/** Empty for a process that has just ended. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function allProcesses(): Process[] {
  const pids = listIfPresent('/proc').map(Number).filter(Number.isInteger);
  return pids.map((pid) => {
    // Counted from after the command's name, which may hold spaces: state, parent, and so on.
    const fields = readProc(pid, 'stat').split(') ').at(-1)?.split(' ').map(Number) ?? [];
    return { pid, parent: fields[1] ?? 0, cpuMs: sum(fields.slice(11, 15)) * TICK_MS };
  });
}

function withDescendants(pids: number[], all = allProcesses()): Process[] {
  if (pids.length === 0) return [];
  const children = all.filter(({ parent }) => pids.includes(parent)).map(({ pid }) => pid);
  return [...all.filter(({ pid }) => pids.includes(pid)), ...withDescendants(children, all)];
}

function mebibytes({ pid }: Process, field: string): number {
  const [, kibibytes = 0] = new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(pid, 'status')) ?? [];
  return Number(kibibytes) / 1024;
}

/** The CPU time that these processes and their descendants have used so far. */
export function cpuMs(pids: number[]): number {
  return sum(withDescendants(pids).map((each) => each.cpuMs));
}

/** The sum of each process's highest resident size. */
export function peakMebibytes(pids: number[]): number {
  return sum(withDescendants(pids).map((each) => mebibytes(each, 'VmHWM')));
}

/** What a server holds now: the memory of each of its processes, and once what they share. */
export function serverMebibytes(pid: number): number {
  const family = withDescendants([pid]);
  const shared = Math.max(0, ...family.map((each) => mebibytes(each, 'RssShmem')));
  return shared + sum(family.map((each) => mebibytes(each, 'RssAnon')));
}

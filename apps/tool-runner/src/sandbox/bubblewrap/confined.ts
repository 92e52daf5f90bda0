import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex, Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { WaggleError } from '@waggle/contracts';
import { unprivilegedAccount, type Program } from '@waggle/servers';
import { fitOutput } from '../output.js';
import { MB, WORK, type Job, type Limit, type Outcome, type Output } from '../sandbox.js';
import { onDisk, withChanges } from '../scratch.js';
import { bytesOf, type Tree } from '../tree.js';
import { Gauges } from './gauges.js';
import { SEED, type Layout } from './layout.js';
import { ISOLATION, PATH } from './system.js';

const WATCH_MS = 50;
/** The kernel's bound lies past ours, so that the gauges can name what happened. */
const SPARE_PROCESSES = 8;
const LARGEST_PAGE = 2 ** 16;
const PAGE = 4096;

/** How programs end when the kernel refuses them between two looks at the gauges. */
const REFUSALS: [Limit, RegExp][] = [
  ['memory', /^MemoryError|allocation failed|heap out of memory|memory exhausted/im],
  ['processes', /BlockingIOError: \[Errno 11\]|can't start new thread|spawn\w* .*EAGAIN|fork: /],
];

export interface Confinement {
  bwrap: Program;
  /** What it sees of the host's programs. */
  system: string[];
  layout: Layout;
  command: string[];
  memoryMb: number;
}

/**
 * The sandbox's first process. It waits on descriptor 3 until the gauges are open, and stays while
 * the program runs: its end takes every other process with it, before bubblewrap's own.
 */
function launcher({ limits }: Job, { layout, memoryMb }: Confinement): string {
  return [
    'set -e',
    `ulimit -c 0 -n 1024 -u ${limits.processes + SPARE_PROCESSES} -d ${memoryMb * 2 * 1024}`,
    'echo 1000 > /proc/self/oom_score_adj',
    ...(layout.seeded ? [`cp -RP ${SEED}/. ${WORK}`] : []),
    'echo >&3',
    'read -r <&3',
    '"$@" 3>&-',
    'exit',
  ].join('\n');
}

function argumentsFor(job: Job, confinement: Confinement): string[] {
  const { system, layout, command } = confinement;
  // The root is the one writable file system, so its size bounds all files together.
  const scratch: Tree = job.scratch ?? new Map<string, null>();
  const bytes = Math.max(job.limits.diskMb * MB, bytesOf(scratch));
  const size = bytes + scratch.size * PAGE + LARGEST_PAGE;
  return [
    ...ISOLATION,
    ...['--as-pid-1', '--info-fd', '4', '--setenv', 'PATH', PATH],
    ...['--setenv', 'HOME', '/tmp', '--setenv', 'LANG', 'C.UTF-8'],
    ...['--size', String(size), '--tmpfs', '/', '--dir', '/tmp'],
    ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
    ...system,
    ...layout.args,
    ...['--chdir', WORK, '--', 'bash', '--norc', '-c', launcher(job, confinement), 'sandbox'],
    ...command,
  ];
}

/** Runs one job under bubblewrap. */
export async function runConfined(
  job: Job,
  confinement: Confinement,
  signal: AbortSignal,
): Promise<Outcome> {
  const { limits } = job;
  const { bwrap, layout, memoryMb } = confinement;
  const child = spawn(bwrap.path, argumentsFor(job, confinement), {
    ...unprivilegedAccount(),
    env: bwrap.env,
    cwd: '/',
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
    signal,
    killSignal: 'SIGKILL',
  });
  const closed = once(child, 'close') as Promise<[number | null]>;
  // A process that cannot start reports that later, and may have no streams to go on with.
  closed.catch(() => undefined);
  const [gate, info] = child.stdio.slice(3) as [Duplex, Readable];
  for (const stream of [child.stdin, gate]) stream.on('error', () => undefined);
  child.stdin.end(job.input);

  let passed: Limit | undefined;
  function stopAt(limit?: Limit): void {
    passed ??= limit;
    if (passed) child.kill('SIGKILL');
  }

  // One character past the limit is enough to tell that there was more.
  const kept = limits.outputChars + 1;
  const output: Output = { stdout: '', stderr: '', cut: false };
  let printed = 0;
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      const whole = output[name] + text;
      output[name] = name === 'stdout' ? whole.slice(0, kept) : whole.slice(-kept);
      printed += text.length;
      if (printed > Math.max(limits.diskMb * MB, kept)) stopAt('output');
    });
  }

  let gauges: Gauges | undefined;
  const clock = setTimeout(() => stopAt('time'), limits.timeMs);
  const watch = setInterval(() => {
    try {
      stopAt(gauges?.passed());
    } catch {
      // What cannot be watched must not go on.
      child.kill('SIGKILL');
    }
  }, WATCH_MS);
  try {
    const started = Promise.all([json(info), once(gate, 'data')]).catch(() => closed);
    const [first] = await Promise.race([started, closed]);
    if (first && typeof first === 'object' && 'child-pid' in first && !passed) {
      gauges = new Gauges(Number(first['child-pid']), limits, memoryMb);
      gate.end('\n');
    }
    const [exitCode] = await closed;
    if (!gauges && !passed) {
      throw new WaggleError('CONFLICT', `The sandbox did not start: ${output.stderr.trim()}`);
    }

    passed ??= gauges?.passed();
    if (exitCode !== 0) passed ??= REFUSALS.find(([, sign]) => sign.test(output.stderr))?.[0];
    const ending = passed ? { limit: passed } : { exitCode: exitCode ?? 1 };
    const outcome = { ...fitOutput(output, limits.outputChars), ending, notes: layout.notes };
    // Only after bubblewrap has ended by itself is it certain that no process is left.
    if (!gauges || !job.scratch || passed || exitCode === null) return outcome;
    return await withChanges(outcome, job, onDisk(gauges.openWork()), layout.mounted);
  } finally {
    clearTimeout(clock);
    clearInterval(watch);
    child.kill('SIGKILL');
    gauges?.close();
  }
}

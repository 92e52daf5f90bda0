import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import type { Settings } from '@waggle/platform';
import { isOpenToAll, unprivilegedAccount, type Program } from '@waggle/servers';
import { isWithin } from '../folder/folder.js';
import { HOST_PATH } from '../git/git.js';
import { ISOLATION, privateFolders, PROGRAMS, show } from '../sandbox/bubblewrap/system.js';
import { WORK } from '../sandbox/sandbox.js';

export interface Launch {
  command: string;
  network: boolean;
  secrets: Record<string, string>;
  /** The copy that it works in, and its temporary folder. */
  files: string;
  temporary: string;
  /** Folders of the host that it borrows, by their paths within `files`. */
  packages: { path: string; from: string }[];
}

export interface Started {
  /** All that it prints comes on its standard output. */
  child: ChildProcess;
  /** Ends it, with all that it has started. */
  kill: () => void;
  notes: string[];
}

const BLOCKS_IN_MB = 2048;
const COMPILERS = ['/usr/include', '/usr/local/include'];
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include'];
const ETC = [
  'passwd',
  'group',
  'hosts',
  'nsswitch.conf',
  'resolv.conf',
  'ssl/certs',
  'pki/tls/certs',
];

/** A limit that the host does not have, or has set lower, stays as it is. */
function limited({ WAGGLE_COMMAND_MEMORY_MB: memory, WAGGLE_COMMAND_FILE_MB: file }: Settings) {
  const limits = [
    'ulimit -c 0',
    ...(memory ? [`ulimit -d ${memory * 1024}`] : []),
    ...(file ? [`ulimit -f ${file * BLOCKS_IN_MB}`] : []),
    // When the host runs out of memory, the kernel then takes the command and not a service.
    'echo 1000 > /proc/self/oom_score_adj',
  ];
  return `{ ${limits.join('; ')}; } 2>/dev/null; /bin/sh -c "$1" 2>&1 3>&-`;
}

/** The service holds the other end of descriptor 3, so its death ends the whole group. */
const WATCH = '(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &';

function environment(home: string, temporary: string, { secrets }: Launch) {
  const fixed = { PATH: HOST_PATH.join(delimiter), HOME: home, TMPDIR: temporary };
  return { LANG: 'C.UTF-8', CI: 'true', ...secrets, ...fixed };
}

/** Under root, bubblewrap runs as an account that cannot enter every folder. */
function isReachable(path: string): boolean {
  return !unprivilegedAccount() || isOpenToAll(path);
}

/** The folders on the service's PATH beyond the system's, each with the libraries beside it. */
function toolchain(hidden: string[]): string[] {
  const folders = HOST_PATH.flatMap((folder) =>
    basename(folder) === 'bin'
      ? [folder, ...BESIDE_BIN.map((name) => join(dirname(folder), name))]
      : [folder],
  );
  return [...new Set(folders)]
    .filter((folder) => existsSync(folder) && !PROGRAMS.some((shown) => isWithin(shown, folder)))
    .filter((folder) => !hidden.some((own) => isWithin(realpathSync(folder), own)));
}

export function startConfined(launch: Launch, bwrap: Program, settings: Settings): Started {
  const hidden = privateFolders(settings);
  const tools = toolchain(hidden);

  const args = [
    ...ISOLATION,
    ...(launch.network ? ['--share-net'] : []),
    ...Object.entries(environment('/tmp', '/tmp', launch)).flatMap((pair) => ['--setenv', ...pair]),
    ...['--proc', '/proc', '--dev', '/dev', '--bind', launch.temporary, '/tmp'],
    ...show([...PROGRAMS, ...COMPILERS], hidden),
    ...tools.filter(isReachable).flatMap((folder) => ['--ro-bind', folder, folder]),
    ...ETC.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
    ...['--bind', launch.files, WORK],
    ...launch.packages.flatMap(({ from, path }) => ['--ro-bind', from, join(WORK, path)]),
    ...['--remount-ro', '/', '--chdir', WORK],
  ];
  // Over a pipe, since anyone on the host can read a process's arguments.
  const child = spawn(
    bwrap.path,
    ['--args', '3', '--', '/bin/sh', '-c', limited(settings), 'sh', launch.command],
    {
      ...unprivilegedAccount(),
      env: bwrap.env,
      cwd: '/',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    },
  );
  (child.stdio[3] as Writable | undefined)
    ?.on('error', () => undefined)
    .end(`${args.join('\0')}\0`);

  const note =
    'Waggle runs as root, so the command ran as nobody, who cannot reach every folder on its PATH.';
  return {
    child,
    kill: () => child.kill('SIGKILL'),
    notes: tools.every(isReachable) ? [] : [note],
  };
}

export function startUnconfined(launch: Launch, settings: Settings): Started {
  for (const { from, path } of launch.packages) symlinkSync(from, join(launch.files, path));
  const child = spawn('/bin/sh', ['-c', `${WATCH} ${limited(settings)}`, 'sh', launch.command], {
    env: environment(homedir(), launch.temporary, launch),
    cwd: launch.files,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  function kill(): void {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // All of the group has ended.
    }
  }
  return { child, kill, notes: [] };
}

/** The limits that a failed command's output suggests it has met. */
export function limitsMet(output: string, settings: Settings): string[] {
  const signs = [
    [
      'WAGGLE_COMMAND_MEMORY_MB',
      'process',
      /MemoryError|allocat\w+ (failed|memory)|out of memory/i,
    ],
    ['WAGGLE_COMMAND_FILE_MB', 'file', /File size limit|File too large/i],
  ] as const;
  return signs
    .filter(([name, , sign]) => settings[name] > 0 && sign.test(output))
    .map(([name, each]) => `Each ${each} may take ${settings[name]} MB (${name}).`);
}

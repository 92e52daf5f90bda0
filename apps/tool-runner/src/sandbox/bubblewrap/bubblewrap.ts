import { createReadStream } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import {
  BUBBLEWRAP,
  describeNeed,
  findProgram,
  howToInstall,
  isOpenToAll,
  unprivilegedAccount,
  type Program as HostProgram,
} from '@waggle/servers';
import type { Folder } from '../../folder/folder.js';
import type { Copies, Held } from '../copies.js';
import { limitsOf } from '../limits.js';
import { writeOpenFile } from '../open-files.js';
import { MB, type Job, type Outcome, type Program, type Sandbox } from '../sandbox.js';
import { runConfined } from './confined.js';
import { layOut } from './layout.js';
import { Mirror, type Mirrored } from './mirror.js';
import { findCommand, privateFolders, systemArguments } from './system.js';

const REFUSED_ADVICE =
  'It needs unprivileged user namespaces, which containers and AppArmor often forbid. Allow them, or set WAGGLE_SANDBOX=just-bash.';

const PROBE_MS = 30_000;

/** Each mount takes time, so a shell has only the commands that its script names. */
function commandsNamed(program: Program): string[] {
  if (program.language !== 'shell') return [];
  const words = new Set(program.script.split(/[^\w-]+/));
  return program.commands.filter((name) => words.has(name) || name === 'echo');
}

/** The host's real programs, in namespaces of their own. */
export class Bubblewrap implements Sandbox {
  readonly name: string;
  private readonly system: ReturnType<typeof systemArguments>;
  private readonly python = findCommand('python3');

  private constructor(
    readonly bwrap: HostProgram,
    private readonly settings: Settings,
    private readonly copies: Copies,
  ) {
    this.name = `bubblewrap ${bwrap.version}`;
    this.system = systemArguments(privateFolders(settings));
  }

  /** Runs a real job, and throws why that fails and how to mend it. */
  static async probe(settings: Settings, copies: Copies): Promise<Bubblewrap> {
    if (process.platform !== 'linux') throw new Error('bubblewrap runs only on Linux.');
    const bwrap = await findProgram(BUBBLEWRAP, settings);
    if (!bwrap) {
      throw new Error(`${describeNeed(BUBBLEWRAP)} was not found. ${howToInstall(BUBBLEWRAP)}.`);
    }
    const sandbox = new Bubblewrap(bwrap, settings, copies);
    const trial: Job = {
      program: { language: 'javascript', file: '/program/empty.js' },
      mounts: [{ at: '/program/empty.js', text: '' }],
      scratch: new Map(),
      input: '',
      limits: { ...limitsOf(settings), timeMs: PROBE_MS },
    };
    const fault = await sandbox
      .run(trial, new AbortController().signal)
      .then(
        ({ ending, stderr }) =>
          'exitCode' in ending && ending.exitCode === 0 ? '' : stderr || JSON.stringify(ending),
        messageOf,
      );
    if (fault) throw new Error(`bubblewrap failed (${fault.trim()}). ${REFUSED_ADVICE}`);
    return sandbox;
  }

  runs(language: Program['language']): boolean {
    return language !== 'python' || Boolean(this.python?.startsWith('/usr/'));
  }

  /** The commands that a script names, and the host has not installed. */
  lacks(program: Program): string[] {
    return commandsNamed(program).filter((name) => !findCommand(name));
  }

  async run(job: Job, signal: AbortSignal): Promise<Outcome> {
    const held: Held = [];
    try {
      const place = await this.copies.forOneRun(held);
      const layout = await layOut(job, place, (folder) => this.mirror(folder, held, signal));
      const launch = await this.launchOf(job.program, held);
      layout.notes.push(...launch.notes);
      const memoryMb = this.settings.WAGGLE_SANDBOX_MEMORY_MB;
      signal.throwIfAborted();
      return await runConfined(job, { bwrap: this.bwrap, layout, memoryMb, ...launch }, signal);
    } finally {
      await Promise.all(held.map((release) => release()));
    }
  }

  private async mirror(folder: Folder, held: Held, signal: AbortSignal): Promise<Mirrored> {
    const { WAGGLE_SANDBOX_COPY_MB, WAGGLE_SANDBOX_COPY_ENTRIES } = this.settings;
    const room = { bytes: WAGGLE_SANDBOX_COPY_MB * MB, entries: WAGGLE_SANDBOX_COPY_ENTRIES };
    const name = `folder ${JSON.stringify([folder.root, folder.privateFolder])}`;
    const mirror = await this.copies.shared(name, held, (place) => new Mirror(folder, place, room));
    return mirror.refresh(signal);
  }

  private async launchOf(program: Program, held: Held) {
    if (program.language === 'shell') {
      const programs = ['bash', ...commandsNamed(program)].flatMap((name) => {
        const path = findCommand(name);
        return path ? ['--ro-bind', path, `/usr/bin/${name}`] : [];
      });
      const lacking = this.lacks(program);
      return {
        system: [...this.system.libraries, ...programs, '--symlink', 'usr/bin', '/bin'],
        command: ['bash', '--norc', '-c', '--', program.script],
        notes: lacking.length > 0 ? [`Not installed on this server: ${lacking.join(', ')}.`] : [],
      };
    }
    const node = ['--ro-bind', await this.node(held), '/opt/bin/node'];
    const interpreter = program.language === 'python' ? ['python3', '-u', '-B'] : ['node'];
    const command = [...interpreter, program.file, ...(program.args ?? [])];
    return { system: [...this.system.programs, ...node], command, notes: [] };
  }

  /** The service's own Node, copied if it lies where bubblewrap's account cannot reach it. */
  private async node(held: Held): Promise<string> {
    const { execPath } = process;
    if (!unprivilegedAccount() || isOpenToAll(dirname(execPath))) return execPath;
    return this.copies.shared('node', held, (folder) =>
      writeOpenFile(join(folder, 'node'), createReadStream(execPath), 0o755),
    );
  }
}

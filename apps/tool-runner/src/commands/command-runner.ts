import { chown, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import { RegisteredCommands, type AttachedFolder, type RegisteredCommand } from '@waggle/knowledge';
import { Log, Settings } from '@waggle/platform';
import { unprivilegedAccount, type Account, type Program } from '@waggle/servers';
import PQueue from 'p-queue';
import { attachedAt } from '../folder/roots.js';
import { changesBetween } from '../git/changes.js';
import { Worktrees, type Built } from '../git/worktrees.js';
import type { Held } from '../sandbox/copies.js';
import { Sandboxes } from '../sandbox/sandboxes.js';
import { someOf } from '../tools/wording.js';
import { follow } from './follow.js';
import { limitsMet, startConfined, startUnconfined } from './launch.js';
import { Tail } from './tail.js';
import { copyFolder, prepareCopy } from './work-copy.js';

export interface CommandRun {
  command: RegisteredCommand;
  folder?: AttachedFolder;
  /** Without it, the command runs unconfined. */
  bwrap?: Program;
}

/** Whether what it changes goes into the worktree. A file could carry a secret past the mask. */
export function keepsChanges({ command, folder }: CommandRun): boolean {
  return Boolean(folder?.repository) && Object.keys(command.sealedSecrets).length === 0;
}

/** Runs registered commands, each in a copy of its folder that is removed afterwards. */
@Injectable()
export class CommandRunner implements OnApplicationShutdown {
  private readonly queue: PQueue;
  private readonly life = new AbortController();

  constructor(
    private readonly commands: RegisteredCommands,
    private readonly sandboxes: Sandboxes,
    private readonly worktrees: Worktrees,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.queue = new PQueue({ concurrency: settings.WAGGLE_COMMANDS });
  }

  /** Or why it does not work here. */
  async bubblewrap(): Promise<Program | string> {
    const found = await (await this.sandboxes.backends()).bubblewrap();
    return typeof found === 'string' ? found : found.bwrap;
  }

  run(run: CommandRun, scope: ToolScope, cancel: AbortSignal): Promise<ToolResult> {
    const signal = AbortSignal.any([cancel, this.life.signal]);
    return this.queue.add(async () => {
      const held: Held = [];
      try {
        this.checkWanted(signal);
        const place = await (await this.sandboxes.backends()).copies.forOneRun(held);
        return await this.runIn(place, run, scope, signal);
      } finally {
        await Promise.all(held.map((release) => release())).catch((error: unknown) =>
          this.log.warn("Could not remove a command's copy", { error }),
        );
      }
    });
  }

  onApplicationShutdown(): void {
    this.life.abort();
  }

  /** A command that a shutdown cuts off has no result, so a person decides what became of it. */
  private checkWanted(signal: AbortSignal): void {
    if (this.life.signal.aborted)
      throw new WaggleError('UNAVAILABLE', 'This tool-runner is stopping.');
    if (signal.aborted) throw new WaggleError('CONFLICT', 'The command was stopped.');
  }

  private async runIn(place: string, run: CommandRun, scope: ToolScope, signal: AbortSignal) {
    const { command, folder, bwrap } = run;
    const secrets = this.commands.secretsOf(command);
    const { built, ...layout } = await this.layOut(
      place,
      scope,
      folder,
      bwrap && unprivilegedAccount(),
    );
    this.checkWanted(signal);

    const launch = { ...layout, command: command.command, network: command.network, secrets };
    const started = bwrap
      ? startConfined(launch, bwrap, this.settings)
      : startUnconfined(launch, this.settings);
    const tail = new Tail(this.settings.WAGGLE_COMMAND_OUTPUT_CHARS, Object.values(secrets));
    const exitCode = await follow(started, tail, command.timeoutSeconds * 1000, signal);
    this.checkWanted(signal);

    const { text, cut } = tail.end();
    const notes = [
      exitCode === undefined
        ? `It was killed: its time limit is ${command.timeoutSeconds} s. It may have half run.`
        : `Exit code ${exitCode}.`,
      ...(exitCode === 0 ? [] : [...started.notes, ...limitsMet(text, this.settings)]),
      ...(cut ? ['Only the end of its output is kept.'] : []),
    ];
    if (folder && built && exitCode !== undefined && keepsChanges(run)) {
      notes.push(...(await this.keepChanges(scope, folder, built)));
    }
    const excerpts = text.trim()
      ? [{ title: `Output of ${command.name}`, text: text.trimEnd() }]
      : [];
    return { ok: exitCode === 0, text: notes.join(' ').replace(/\p{Cc}/gu, '?'), excerpts };
  }

  private async layOut(
    place: string,
    scope: ToolScope,
    folder?: AttachedFolder,
    account?: Account,
  ) {
    const [files, temporary] = [join(place, 'files'), join(place, 'tmp')];
    for (const path of folder ? [temporary] : [temporary, files]) {
      await mkdir(path);
      if (account) await chown(path, account.uid, account.gid);
    }
    if (!folder) return { files, temporary, packages: [] };

    const source = await attachedAt(folder.path, this.settings);
    const built = folder.repository ? await this.worktrees.copy(scope, folder, place) : undefined;
    if (!built) await copyFolder(source, files);
    const paths = await prepareCopy(files, source, account);
    const packages = paths.map((path) => ({ path, from: join(source.root, path) }));
    return { files, temporary, packages, built };
  }

  /** The command has run either way, so a failure here is a note beside its output. */
  private async keepChanges(
    scope: ToolScope,
    folder: AttachedFolder,
    { repository, state }: Built,
  ) {
    try {
      const tree = await repository.addAll();
      if (tree === state.tree) return [];
      const { files, patch } = await changesBetween(repository, state.tree, tree, { binary: true });
      if (patch.length === 0) return [];
      await this.worktrees.change(scope, folder, async (worktree) => ({
        tree: await worktree.repository.apply(patch),
      }));
      const paths = files
        .filter(({ withheld }) => !withheld)
        .map(({ path }) => `${folder.name}/${path}`);
      return [`It changed ${someOf(paths)}.`];
    } catch (error) {
      if (!(error instanceof WaggleError)) throw error;
      return [`Its changes to files were not kept: ${error.message}`];
    }
  }
}

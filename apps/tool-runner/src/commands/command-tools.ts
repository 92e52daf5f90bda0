import { Injectable } from '@nestjs/common';
import {
  checkArguments,
  notFound,
  parametersOf,
  WaggleError,
  type ToolListing,
  type ToolRequest,
} from '@waggle/contracts';
import type { RegisteredCommand } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { ShownPreviews, throughOutage } from '@waggle/runs';
import { z } from 'zod';
import { Setups, type Setup } from '../folder/setups.js';
import type { Offer, ToolSource } from '../offer.js';
import { CommandRunner, keepsChanges, type CommandRun } from './command-runner.js';

const NO_INPUT = z.strictObject({});

function listingOf({ name, description, capability, risk }: RegisteredCommand): ToolListing {
  const tool = `cmd_${name}`;
  const names = [`command:${capability}/${name}`, `tool:${tool}`];
  return {
    name: tool,
    description,
    parameters: parametersOf(NO_INPUT),
    risk,
    repeatable: false,
    names,
  };
}

/** All that a person agrees to. A run goes ahead only while this text is the one that they saw. */
function describe(run: CommandRun): string {
  const { command, folder, bwrap } = run;
  const changes = keepsChanges(run)
    ? "changes go to this conversation's branch"
    : 'changes are discarded';
  const confined = `under bubblewrap, ${command.network ? 'with' : 'without'} network`;
  return [
    `$ ${command.command}`,
    '',
    `Folder: ${folder ? `a copy of ${folder.name}; ${changes}` : 'none'}`,
    `Runs: ${bwrap ? confined : "UNCONFINED, with the server's files and network"}`,
    `Secrets: ${Object.keys(command.sealedSecrets).sort().join(', ') || 'none'}`,
    `Time limit: ${command.timeoutSeconds} s`,
    `Version: ${command.version} of ${command.id}`,
  ].join('\n');
}

/** Each registered command is a tool with no arguments. */
@Injectable()
export class CommandTools implements ToolSource {
  private readonly made = new WeakMap<Setup, Offer[]>();

  constructor(
    private readonly setups: Setups,
    private readonly runner: CommandRunner,
    private readonly previews: ShownPreviews,
    private readonly settings: Settings,
  ) {}

  async offers(workspaceId: string): Promise<Offer[]> {
    const setup = await this.setups.of(workspaceId);
    if (setup.commands.length === 0) return [];
    const confined = typeof (await this.runner.bubblewrap()) !== 'string';
    const offers =
      this.made.get(setup) ??
      setup.commands.filter(({ trusted }) => confined || trusted).map((each) => this.offerOf(each));
    this.made.set(setup, offers);
    return offers;
  }

  private offerOf(command: RegisteredCommand): Offer {
    const listing = listingOf(command);
    return {
      listing,
      extraMs: command.timeoutSeconds * 1000,
      preview: async (given) => {
        checkArguments(listing, NO_INPUT, given);
        return describe(await this.current(command));
      },
      run: async (given, call, signal) => {
        checkArguments(listing, NO_INPUT, given);
        const run = await throughOutage(this.settings, () => this.approved(command, call));
        return this.runner.run(run, call, signal);
      },
    };
  }

  private async current({ id, workspaceId }: RegisteredCommand): Promise<CommandRun> {
    const { commands, folders } = await this.setups.current(workspaceId);
    const command = commands.find((each) => each.id === id);
    if (!command) throw notFound('command');
    const folder = folders.find((each) => each.id === command.folderId);
    const bwrap = await this.runner.bubblewrap();
    if (typeof bwrap !== 'string') return { command, folder, bwrap };
    if (command.trusted) return { command, folder };
    throw new WaggleError('CONFLICT', `The command is not trusted to run unconfined. ${bwrap}`);
  }

  /** An allowance for the run covers only a version that a person has seen. */
  private async approved(offered: RegisteredCommand, call: ToolRequest): Promise<CommandRun> {
    const [run, shown, seen] = await Promise.all([
      this.current(offered),
      this.previews.of(call),
      this.previews.approvedInTree(call),
    ]);
    // The claim has checked the risk and the pack of the version that was on offer.
    const isSame = run.command.version === offered.version && describe(run) === shown;
    if (isSame && seen.includes(shown)) return run;
    throw new WaggleError(
      'CONFLICT',
      'The command was changed after it was approved, so it did not run. It needs a new approval.',
    );
  }
}

import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Changes, Policies, type Caller, type Change, type Happening } from '@waggle/access';
import { checked, CLEAR_DISK, notFound, TOOLS_CHANGED, WaggleError } from '@waggle/contracts';
import {
  AttachedFolders,
  CommandDefinition,
  FolderName,
  RegisteredCommands,
  type AttachedFolder,
  type RegisteredCommand,
  type SecretEntry,
} from '@waggle/knowledge';
import { Bus, isId, Settings } from '@waggle/platform';
import { z } from 'zod';
import type { CommandInput, FolderSetup } from './folder.types.js';

interface Owned {
  id: string;
  workspaceId: string;
  name: string;
}

function shown({ sealedSecrets, ...command }: RegisteredCommand) {
  return { ...command, secretNames: Object.keys(sealedSecrets).sort() };
}

/** What instance admins give a workspace: folders, and commands to run in them. */
@Injectable()
export class FolderSetups {
  constructor(
    private readonly folders: AttachedFolders,
    private readonly commands: RegisteredCommands,
    private readonly changes: Changes,
    private readonly policies: Policies,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  async of(workspaceId: string): Promise<FolderSetup> {
    const capabilities = await this.packsOf(workspaceId);
    const [folders, commands] = await Promise.all([
      this.folders.of(workspaceId),
      this.commands.of(workspaceId),
    ]);
    const { faults, ...survey } = await this.bus.call(
      'folders.survey',
      { folders },
      this.settings.WAGGLE_GIT_TIMEOUT_MS,
    );
    return {
      ...survey,
      capabilities,
      folders: folders.map((folder, index) => ({ ...folder, fault: faults[index] })),
      commands: commands.map(shown),
    };
  }

  async attach(caller: Caller, workspaceId: string, typed: string, named?: string | null) {
    await this.packsOf(workspaceId);
    const path = typed.trim();
    const { name } = checked(z.object({ name: FolderName }), {
      name: named?.trim() || basename(path),
    });
    const place = await this.bus.call('folders.inspect', { workspaceId, name, path });
    return this.change(caller, 'folder.attached', ({ prisma }) =>
      this.folders.attach(prisma, { workspaceId, name, ...place }),
    );
  }

  /** Conversations keep their patches. Only the worktrees on disk go. */
  async detach(caller: Caller, id: string): Promise<void> {
    const folder: AttachedFolder = await this.change(caller, 'folder.detached', ({ prisma }) =>
      this.folders.detach(prisma, id),
    );
    this.bus.publish(CLEAR_DISK, { folderId: folder.id });
  }

  async register(caller: Caller, workspaceId: string, input: CommandInput, secrets: SecretEntry[]) {
    const definition = await this.definitionOf(workspaceId, input);
    return this.change(caller, 'command.registered', async ({ prisma }) =>
      shown(await this.commands.save(prisma, workspaceId, definition, secrets)),
    );
  }

  /** Without `secrets`, it is to keep those that it has. */
  async update(caller: Caller, id: string, input: CommandInput, secrets?: SecretEntry[] | null) {
    const { workspaceId } = await this.commands.get(id);
    const definition = await this.definitionOf(workspaceId, input);
    return this.change(caller, 'command.changed', async ({ prisma }) => {
      const before = await this.commands.get(id, prisma);
      const entries = secrets ?? shown(before).secretNames.map((name) => ({ name }));
      return shown(await this.commands.save(prisma, workspaceId, definition, entries, before));
    });
  }

  async remove(caller: Caller, id: string): Promise<void> {
    await this.change(caller, 'command.removed', async ({ prisma }) =>
      shown(await this.commands.remove(prisma, id)),
    );
  }

  /** The instance's log gets all that `work` returns, and the workspace's only its name. */
  private async change<Changed extends Owned>(
    caller: Caller,
    action: Happening['action'],
    work: (change: Change) => Promise<Changed>,
  ): Promise<Changed> {
    const changed = await this.changes.inInstance(caller, async (change) => {
      const details = await work(change);
      const { id, workspaceId, name: subject } = details;
      change.audit({ action, subject, details });
      change.audit({ action, subject, workspaceId, details: { id } });
      return details;
    });
    this.bus.publish(TOOLS_CHANGED, changed.workspaceId);
    return changed;
  }

  private async definitionOf(workspaceId: string, input: CommandInput): Promise<CommandDefinition> {
    const definition = checked(CommandDefinition, input);
    const packs = await this.packsOf(workspaceId);
    if (packs.includes(definition.capability)) return definition;
    throw new WaggleError(
      'BAD_USER_INPUT',
      `capability: choose one of the packs ${packs.join(', ')}.`,
    );
  }

  /** Throws if there is no such workspace. */
  private async packsOf(workspaceId: string): Promise<string[]> {
    if (!isId(workspaceId)) throw notFound('workspace');
    return [...(await this.policies.of(workspaceId)).rulebook.packs.keys()];
  }
}

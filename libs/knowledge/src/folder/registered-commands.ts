import { Injectable } from '@nestjs/common';
import { checked, notFound, WaggleError } from '@waggle/contracts';
import { Database, isId, newId, Secrets, Settings, type Prisma } from '@waggle/platform';
import { AttachedFolders } from './attached-folders.js';
import {
  purposeOf,
  SecretEntries,
  type CommandDefinition,
  type SecretEntry,
} from './command-definition.js';

export interface RegisteredCommand extends CommandDefinition {
  id: string;
  workspaceId: string;
  version: number;
  sealedSecrets: Record<string, string>;
}

type Client = Prisma.TransactionClient;

/** Only `save` writes these rows, so their risk and secrets have the narrower types. */
function commandOf(row: Prisma.RegisteredCommandModel): RegisteredCommand {
  return row as RegisteredCommand;
}

function contextOf(id: string, definition: CommandDefinition, secret: string): string {
  return `command ${id} ${purposeOf(definition)} ${secret}`;
}

/** The commands of workspaces. Changes are made in a transaction that excludes all others. */
@Injectable()
export class RegisteredCommands {
  constructor(
    private readonly database: Database,
    private readonly folders: AttachedFolders,
    private readonly secrets: Secrets,
    private readonly settings: Settings,
  ) {}

  async of(workspaceId: string, prisma: Client = this.database.prisma) {
    const query = { where: { workspaceId }, orderBy: { name: 'asc' } } as const;
    return (await prisma.registeredCommand.findMany(query)).map(commandOf);
  }

  async get(id: string, prisma: Client = this.database.prisma): Promise<RegisteredCommand> {
    const row = isId(id) && (await prisma.registeredCommand.findUnique({ where: { id } }));
    if (!row) throw notFound('command');
    return commandOf(row);
  }

  /** `entries` are all the secrets that it is to have. */
  async save(
    prisma: Client,
    workspaceId: string,
    definition: CommandDefinition,
    entries: SecretEntry[],
    before?: RegisteredCommand,
  ): Promise<RegisteredCommand> {
    const id = before?.id ?? newId();
    await this.check(prisma, workspaceId, id, definition);
    const keepable = before && purposeOf(before) === purposeOf(definition);
    const kept = new Map(Object.entries(keepable ? before.sealedSecrets : {}));
    const sealed = checked(SecretEntries, entries).map(({ name, value }) => {
      const text = value
        ? this.secrets.seal(value, contextOf(id, definition, name))
        : kept.get(name);
      if (text) return [name, text] as const;
      const why = before && !keepable ? ': a changed command gets no stored secret' : '';
      throw new WaggleError('BAD_USER_INPUT', `Enter the value of ${name}${why}.`);
    });
    const data = { ...definition, sealedSecrets: Object.fromEntries(sealed) };
    const row = await prisma.registeredCommand.upsert({
      where: { id },
      create: { ...data, id, workspaceId },
      update: { ...data, version: { increment: 1 } },
    });
    return commandOf(row);
  }

  async remove(prisma: Client, id: string): Promise<RegisteredCommand> {
    await this.get(id, prisma);
    return commandOf(await prisma.registeredCommand.delete({ where: { id } }));
  }

  /** Its secrets in the clear, by name. */
  secretsOf(command: RegisteredCommand): Record<string, string> {
    const opened = Object.entries(command.sealedSecrets).map(([name, sealed]) => {
      const context = contextOf(command.id, command, name);
      return [name, this.secrets.open(sealed, context, `The secret ${name}`)] as const;
    });
    return Object.fromEntries(opened);
  }

  private async check(prisma: Client, workspaceId: string, id: string, given: CommandDefinition) {
    const longest = this.settings.WAGGLE_COMMAND_MAX_SECONDS;
    if (given.timeoutSeconds > longest) {
      const message = `A command can have at most ${longest} s (WAGGLE_COMMAND_MAX_SECONDS).`;
      throw new WaggleError('BAD_USER_INPUT', message);
    }
    const folders = await this.folders.of(workspaceId, prisma);
    if (given.folderId !== null && !folders.some((folder) => folder.id === given.folderId)) {
      throw notFound('folder');
    }
    const others = (await this.of(workspaceId, prisma)).filter((other) => other.id !== id);
    if (others.some(({ name }) => name === given.name)) {
      throw new WaggleError('CONFLICT', `There is a command "${given.name}". Choose another name.`);
    }
  }
}

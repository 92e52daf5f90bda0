import { Injectable } from '@nestjs/common';
import { notFound, TOOLS_CHANGED, WaggleError, type Risk } from '@waggle/contracts';
import { Bus, newId, Secrets, Settings } from '@waggle/platform';
import { Forbidden, type Caller } from '../caller.js';
import { Changes, type WorkspaceChange } from '../changes.js';
import { addressKey, readServer, type ServerSettings } from './input.js';
import { McpServers, serverOf, type McpServer } from './mcp-servers.js';
import { sealSecrets, type SecretInput } from './secrets.js';
import { standingOf, type Choice } from './tools.js';

/** Replaces a server's connections, and makes it due for a check. */
export const UNTRIED = { version: { increment: 1 }, healthy: null, checkedAt: null };

export interface ToolChange {
  name: string;
  /** Of the definition that the admin has read. */
  fingerprint: string;
  enabled?: boolean | null;
  risk?: Risk | null;
}

/** A change under way, with the admin who makes it. */
export interface McpChange extends WorkspaceChange {
  workspaceId: string;
  /** As PostgreSQL has it now. */
  instanceAdmin: boolean;
}

/** A command runs on the instance's own machine. */
export function mayManage(
  { instanceAdmin }: { instanceAdmin: boolean },
  { command }: { command: string | null },
): boolean {
  return instanceAdmin || !command;
}

export function checkMayManage(change: McpChange, server: { command: string | null }): void {
  if (mayManage(change, server)) return;
  const message = 'Only an admin of this instance may manage an MCP server that runs as a command.';
  throw new Forbidden(change.workspaceId, message);
}

function conflict(message: string): never {
  throw new WaggleError('CONFLICT', message);
}

/** A URL's path and a command's arguments can hold keys, so the log has neither. */
function audited({ url, command, privateNetwork }: ServerSettings) {
  return { origin: url ? new URL(url).origin : undefined, command, privateNetwork };
}

/** What admins do to MCP servers. */
@Injectable()
export class McpEditor {
  constructor(
    private readonly changes: Changes,
    private readonly servers: McpServers,
    private readonly secrets: Secrets,
    private readonly settings: Settings,
    private readonly bus: Bus,
  ) {}

  /** Gives its id. */
  add(
    caller: Caller,
    workspaceId: string,
    given: unknown,
    secrets: SecretInput[],
  ): Promise<string> {
    return this.inWorkspace(caller, workspaceId, (change) =>
      this.insert(change, readServer(given), secrets),
    );
  }

  update(caller: Caller, id: string, given: unknown, secrets?: SecretInput[] | null) {
    return this.edit(caller, id, async (change, before) => {
      const wanted = readServer(given);
      if (before.plugin && wanted.name !== before.name) {
        conflict(`The plugin "${before.plugin}" names this server.`);
      }
      await this.checkSettings(change, id, wanted);
      const listed = secrets ?? before.secretNames.map((name) => ({ name }));
      const sealed = sealSecrets(this.secrets, { id, ...wanted }, listed, before);
      const tools = addressKey(wanted) === addressKey(before) ? undefined : '[]';
      await change.prisma.mcpServer.update({
        where: { id },
        data: { ...wanted, ...sealed, ...UNTRIED, tools },
      });
      const details = { ...audited(wanted), secrets: sealed.secretNames, was: before.name };
      change.audit({ action: 'mcp.updated', subject: wanted.name, details });
    });
  }

  setEnabled(caller: Caller, id: string, enabled: boolean): Promise<void> {
    return this.edit(caller, id, async ({ prisma, audit }, { name, plugin }) => {
      if (plugin) conflict(`It is switched on and off with the plugin "${plugin}".`);
      await prisma.mcpServer.update({ where: { id }, data: { enabled } });
      audit({ action: enabled ? 'mcp.enabled' : 'mcp.disabled', subject: name });
    });
  }

  setTool(caller: Caller, id: string, wanted: ToolChange): Promise<void> {
    return this.edit(caller, id, async ({ prisma, audit }, server) => {
      const { name, fingerprint } = wanted;
      const tool = server.tools.find((each) => each.name === name);
      if (!tool) throw notFound('tool');
      if (tool.fingerprint !== fingerprint) {
        conflict('The server has changed this tool since you read it. Read it again.');
      }
      const now = standingOf(server.choices, tool);
      const choice = { enabled: wanted.enabled ?? now.enabled, risk: wanted.risk ?? now.risk };
      const others = server.choices.filter((each) => each.name !== name);
      const choices = [...others, { name, fingerprint, ...choice }];
      await prisma.mcpServer.update({ where: { id }, data: { choices } });
      const details = { ...choice, fingerprint };
      audit({ action: 'mcp.tool_set', subject: `${server.name}/${name}`, details });
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    return this.edit(caller, id, async ({ prisma, audit }, { name, plugin }) => {
      if (plugin) conflict(`It is removed with the plugin "${plugin}".`);
      await prisma.mcpServer.delete({ where: { id } });
      audit({ action: 'mcp.removed', subject: name });
    });
  }

  /** Commits with its audit entries, and then tells agents and tool-runners. */
  async inWorkspace<Result>(
    caller: Caller,
    workspaceId: string,
    work: (change: McpChange) => Promise<Result>,
  ): Promise<Result> {
    const result = await this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const where = { id: caller.id, instanceAdmin: true };
      const instanceAdmin = (await change.prisma.user.count({ where })) > 0;
      return work({ ...change, workspaceId, instanceAdmin });
    });
    this.bus.publish(TOOLS_CHANGED, workspaceId);
    return result;
  }

  /** A plugin may leave secrets without a value, for an admin to enter. */
  async insert(
    change: McpChange,
    wanted: ServerSettings,
    secrets: SecretInput[],
    origin?: { plugin: string; enabled: boolean; choices: Choice[] },
  ): Promise<string> {
    const { prisma, workspaceId } = change;
    const server = { id: newId(), ...wanted };
    await this.checkSettings(change, server.id, wanted);
    const limit = this.settings.WAGGLE_MCP_SERVERS;
    if ((await prisma.mcpServer.count({ where: { workspaceId } })) >= limit) {
      conflict(`A workspace can have ${limit} MCP servers (WAGGLE_MCP_SERVERS). Remove one first.`);
    }
    const unsetSecrets = origin ? secrets.map(({ name }) => name) : [];
    const blank = { ...server, sealedSecrets: null, secretNames: [], unsetSecrets };
    const sealed = sealSecrets(this.secrets, server, secrets, blank);
    await prisma.mcpServer.create({ data: { workspaceId, ...server, ...sealed, ...origin } });
    const details = { ...audited(wanted), secrets: sealed.secretNames, plugin: origin?.plugin };
    change.audit({ action: 'mcp.added', subject: wanted.name, details });
    return server.id;
  }

  private async checkSettings(change: McpChange, id: string, wanted: ServerSettings) {
    const { prisma, workspaceId, instanceAdmin } = change;
    checkMayManage(change, wanted);
    if (wanted.privateNetwork && !instanceAdmin) {
      const message = 'Only an admin of this instance may set up a server on a private network.';
      throw new Forbidden(workspaceId, message);
    }
    const where = { workspaceId, name: wanted.name, id: { not: id } };
    if ((await prisma.mcpServer.count({ where })) > 0) {
      conflict(`The workspace already has an MCP server named "${wanted.name}".`);
    }
  }

  private async edit(
    caller: Caller,
    id: string,
    work: (change: McpChange, server: McpServer) => Promise<void>,
  ): Promise<void> {
    const { workspaceId } = await this.servers.administered(caller, id);
    await this.inWorkspace(caller, workspaceId, async (change) => {
      const row = await change.prisma.mcpServer.findUnique({ where: { id } });
      if (!row) throw notFound('MCP server');
      checkMayManage(change, row);
      await work(change, serverOf(row));
    });
  }
}

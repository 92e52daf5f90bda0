import { Injectable } from '@nestjs/common';
import { notFound, TOOLS_CHANGED } from '@waggle/contracts';
import { Bus, Database, isId, storable, type Prisma } from '@waggle/platform';
import { Audit } from '../audit/audit.js';
import { roleIn, type Caller } from '../caller.js';
import { Choices, type Choice, type McpDefinition } from './tools.js';

const ERROR_CHARS = 2000;
const NAMES_AUDITED = 50;

/** A server without its list of tools, which can be long. */
export interface McpTarget extends Omit<Prisma.McpServerModel, 'tools' | 'choices'> {
  choices: Choice[];
}

export interface McpServer extends McpTarget {
  tools: McpDefinition[];
}

export function serverOf({ tools, choices, ...row }: Prisma.McpServerModel): McpServer {
  return { ...row, tools: JSON.parse(tools) as McpDefinition[], choices: Choices.parse(choices) };
}

function differences(before: McpDefinition[], after: McpDefinition[]) {
  const [old, now] = [before, after].map(
    (tools) => new Map(tools.map(({ name, fingerprint }) => [name, fingerprint])),
  );
  const names = (tools: McpDefinition[]) => tools.slice(0, NAMES_AUDITED).map(({ name }) => name);
  return {
    added: names(after.filter(({ name }) => !old?.has(name))),
    removed: names(before.filter(({ name }) => !now?.has(name))),
    changed: names(
      after.filter((tool) => (old?.get(tool.name) ?? tool.fingerprint) !== tool.fingerprint),
    ),
  };
}

/** Reads a workspace's MCP servers, and keeps what the tool-runner learns of them. */
@Injectable()
export class McpServers {
  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
    private readonly bus: Bus,
  ) {}

  /** Oldest first. */
  async of(workspaceId: string): Promise<McpServer[]> {
    const rows = await this.table.findMany({ where: { workspaceId }, orderBy: { id: 'asc' } });
    return rows.map(serverOf);
  }

  async target(id: string): Promise<McpTarget | undefined> {
    const row = isId(id) && (await this.table.findUnique({ where: { id }, omit: { tools: true } }));
    return row ? { ...row, choices: Choices.parse(row.choices) } : undefined;
  }

  /** For an admin of its workspace. */
  async administered(caller: Caller, id: string): Promise<McpTarget> {
    const server = await this.target(id);
    const isInside = caller.memberships.some((each) => each.workspaceId === server?.workspaceId);
    if (!server || !isInside) throw notFound('MCP server');
    roleIn(caller, server.workspaceId, 'ADMIN');
    return server;
  }

  /** True for only one of the tool-runners that find a server due for a check. */
  async claimCheck({ id, checkedAt }: McpTarget): Promise<boolean> {
    const data = { checkedAt: new Date() };
    return (await this.table.updateMany({ where: { id, checkedAt }, data })).count > 0;
  }

  /** What was learnt before an edit is dropped. */
  async recordTools(server: McpTarget, listed: McpDefinition[], protocol?: string): Promise<void> {
    const { id, version, workspaceId } = server;
    const before = await this.table.findUnique({ where: { id }, select: { tools: true } });
    const tools = JSON.stringify(listed);
    const data = { tools, protocol, healthy: true, checkedAt: new Date() };
    const { count } = await this.table.updateMany({ where: { id, version }, data });
    if (count === 0 || !before || before.tools === tools) return;
    this.bus.publish(TOOLS_CHANGED, workspaceId);
    await this.audit.recordFolded({
      workspaceId,
      action: 'mcp.tools_changed',
      subject: server.name,
      details: differences(JSON.parse(before.tools) as McpDefinition[], listed),
    });
  }

  async recordFailure({ id, version }: McpTarget, error: string): Promise<void> {
    const [now, lastError] = [new Date(), storable(error.slice(0, ERROR_CHARS))];
    const data = { healthy: false, checkedAt: now, lastError, lastErrorAt: now };
    await this.table.updateMany({ where: { id, version }, data });
  }

  async recordRecovery({ id, version }: McpTarget): Promise<void> {
    await this.table.updateMany({ where: { id, version }, data: { healthy: true } });
  }

  private get table() {
    return this.database.prisma.mcpServer;
  }
}

import { Injectable } from '@nestjs/common';
import {
  grantNames,
  jobsReaching,
  mayManage,
  McpServers,
  Policies,
  toolsOf,
  type Caller,
} from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { Bus, Log, Settings } from '@waggle/platform';
import type { McpServer } from './mcp.types.js';

/** What a workspace's admins see of its MCP servers. */
@Injectable()
export class ServerViews {
  constructor(
    private readonly servers: McpServers,
    private readonly policies: Policies,
    private readonly settings: Settings,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async all(caller: Caller, workspaceId: string): Promise<McpServer[]> {
    const policy = await this.policies.of(workspaceId);
    const servers = await this.servers.of(workspaceId);
    return toolsOf(servers, this.settings.WAGGLE_MCP_OFFERED_BYTES).map(({ server, tools }) => {
      const { sealedSecrets, healthy, ...shown } = server;
      const manageable = mayManage(caller, server);
      const names = tools.filter(({ enabled }) => enabled).map(({ listing }) => listing.names);
      return {
        ...shown,
        // A command's arguments, and what it prints, tell of the instance's machine.
        ...(!manageable && { command: null, args: [], lastError: null }),
        transport: server.url ? 'HTTP' : 'STDIO',
        health: healthy === null ? 'UNTRIED' : healthy ? 'HEALTHY' : 'FAILING',
        manageable,
        tools,
        jobs: jobsReaching(policy, names.length > 0 ? names : [grantNames(server)]),
      };
    });
  }

  async one(caller: Caller, id: string): Promise<McpServer> {
    const { workspaceId, name } = await this.servers.administered(caller, id);
    const server = (await this.all(caller, workspaceId)).find((each) => each.name === name);
    if (!server) throw notFound('MCP server');
    return server;
  }

  /** Has a tool-runner connect to it. What that finds becomes the server's health. */
  async check(id: string): Promise<void> {
    const { WAGGLE_MCP_CONNECT_MS: stepMs, WAGGLE_SERVER_TIMEOUT_MS: slackMs } = this.settings;
    await this.bus.call('mcp.check', { id }, 2 * stepMs + slackMs);
  }

  /** After a change that is saved, and holds whether or not a tool-runner answers. */
  async checkSaved(id: string): Promise<void> {
    await this.check(id).catch((error: unknown) => {
      this.log.warn('Could not check an MCP server', { id, error });
    });
  }
}

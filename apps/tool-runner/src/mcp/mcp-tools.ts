import { Injectable } from '@nestjs/common';
import { McpServers, toolsOf, type McpServer, type McpTool } from '@waggle/access';
import { TOOLS_CHANGED } from '@waggle/contracts';
import { Bus, Log, Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import type { Offer, ToolSource } from '../offer.js';
import { Connections } from './connections.js';
import { McpCalls } from './mcp-calls.js';

const CACHED_WORKSPACES = 2000;

/** Offers the tools that servers last listed, from PostgreSQL: a list never waits for a server. */
@Injectable()
export class McpTools implements ToolSource {
  /** Holds the look-ups themselves, so that a flush also drops those that began before it. */
  private readonly cache: LRUCache<string, Promise<Offer[]>>;

  constructor(
    private readonly servers: McpServers,
    private readonly connections: Connections,
    private readonly calls: McpCalls,
    private readonly settings: Settings,
    private readonly log: Log,
    bus: Bus,
  ) {
    this.cache = new LRUCache({ max: CACHED_WORKSPACES, ttl: settings.WAGGLE_TOKEN_CACHE_MS });
    bus.onReconnect(() => this.cache.clear());
    bus.subscribe<string | null>(TOOLS_CHANGED, (workspaceId) =>
      workspaceId ? this.cache.delete(workspaceId) : this.cache.clear(),
    );
  }

  offers(workspaceId: string): Promise<Offer[]> {
    let lookup = this.cache.get(workspaceId);
    if (!lookup) {
      lookup = this.load(workspaceId);
      this.cache.set(workspaceId, lookup);
      lookup.catch(() => this.cache.delete(workspaceId));
    }
    return lookup;
  }

  private async load(workspaceId: string): Promise<Offer[]> {
    const servers = (await this.servers.of(workspaceId)).filter(({ enabled }) => enabled);
    for (const server of servers) {
      this.checkIfDue(server).catch((error: unknown) => {
        this.log.warn('Could not check an MCP server', { id: server.id, error });
      });
    }
    return toolsOf(servers, this.settings.WAGGLE_MCP_OFFERED_BYTES).flatMap(({ server, tools }) =>
      tools
        .filter(({ enabled, leftOut }) => enabled && !leftOut)
        .map((tool) => this.offerOf(server.id, tool)),
    );
  }

  private async checkIfDue(server: McpServer): Promise<void> {
    const age = Date.now() - (server.checkedAt?.getTime() ?? 0);
    if (age < this.settings.WAGGLE_MCP_REFRESH_MS) return;
    if (await this.servers.claimCheck(server)) await this.connections.check(server);
  }

  private offerOf(serverId: string, tool: McpTool): Offer {
    const checked = async (given: Record<string, unknown>) => {
      const { checkedArguments } = await import('./schemas.js');
      return checkedArguments(tool, given, this.settings.WAGGLE_MCP_SCHEMA_MS);
    };
    return {
      listing: tool.listing,
      preview: (given) => checked(given).then(() => undefined),
      run: async (given, call, signal) =>
        this.calls.run({ serverId, tool, given: await checked(given), scope: call }, signal),
    };
  }
}

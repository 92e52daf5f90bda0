import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { McpServers, secretsOf, type McpTarget } from '@waggle/access';
import { TOOLS_CHANGED, WaggleError } from '@waggle/contracts';
import { Bus, Log, Secrets, Settings } from '@waggle/platform';
import { PluginFolders } from '../plugins/plugin-folders.js';
import type { Held } from '../sandbox/copies.js';
import { Connection, type Surroundings } from './connection.js';
import { ServerFailure } from './failure.js';
import type { Route } from './transports.js';

/** This process's connections: at most one to each server, shared by all of its calls. */
@Injectable()
export class Connections implements OnApplicationShutdown {
  private readonly open = new Map<string, Connection>();
  private readonly around: Surroundings;

  constructor(
    private readonly servers: McpServers,
    private readonly secrets: Secrets,
    private readonly plugins: PluginFolders,
    settings: Settings,
    log: Log,
    bus: Bus,
  ) {
    this.around = {
      settings,
      servers,
      routeTo: (server, held) => this.routeTo(server, held),
      onRetired: (connection) => {
        const { id } = connection.server;
        if (this.open.get(id) === connection) this.open.delete(id);
      },
      onError: (error) => log.warn('An MCP connection failed', { error }),
    };
    bus.subscribe<string | null>(TOOLS_CHANGED, (workspaceId) => {
      this.retireOutdated(workspaceId).catch(this.around.onError);
    });
  }

  to(server: McpTarget): Connection {
    const known = this.open.get(server.id);
    if (known && known.server.version >= server.version) return known;
    known?.retire();
    const connection = new Connection(server, this.around);
    this.open.set(server.id, connection);
    return connection;
  }

  /** Lists the server's tools, and stores them or the failure. */
  async check(server: McpTarget, { anew = false } = {}): Promise<void> {
    const known = this.open.get(server.id);
    // One that has only just been made is new enough.
    if (anew && server.healthy !== null) known?.retire();
    const connection = this.to(server);
    connection.doubtTools();
    try {
      await connection.use(() => undefined);
    } catch (error) {
      if (!(error instanceof ServerFailure)) throw error;
      if (connection === known && server.healthy) return await this.check(server, { anew: true });
      await this.servers.recordFailure(server, error.forAdmins);
    } finally {
      if (!server.enabled) connection.retire();
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled([...this.open.values()].map((connection) => connection.close()));
  }

  private async routeTo(server: McpTarget, held: Held): Promise<Route> {
    if (server.unsetSecrets.length > 0) {
      const message = `An admin has yet to enter a value for ${server.unsetSecrets.join(', ')}.`;
      throw new WaggleError('CONFLICT', message);
    }
    const route = { ...server, secrets: secretsOf(this.secrets, server) };
    const { command, plugin, workspaceId } = server;
    return command && plugin ? this.plugins.place(route, workspaceId, plugin, held) : route;
  }

  /** Ends the processes of servers that were edited, switched off or removed. */
  private async retireOutdated(workspaceId: string | null): Promise<void> {
    for (const connection of [...this.open.values()]) {
      if (connection.server.workspaceId !== workspaceId) continue;
      const now = await this.servers.target(connection.server.id);
      if (!now?.enabled || now.version !== connection.server.version) connection.retire();
    }
  }
}

import { Injectable } from '@nestjs/common';
import type { ServerSettings } from './input.js';
import { checkMayManage, McpEditor, UNTRIED, type McpChange } from './mcp-editor.js';
import type { SecretInput } from './secrets.js';
import { Choices } from './tools.js';

/** A server as a plugin declares it. A secret without a value is for an admin to enter. */
export interface DeclaredServer {
  settings: ServerSettings;
  secrets: SecretInput[];
}

/** The MCP servers that plugins bring. If one is a command, its plugin needs an instance admin. */
@Injectable()
export class PluginServers {
  constructor(private readonly editor: McpEditor) {}

  /** Those named `unchanged` keep what admins entered, and start again on the plugin's new files. */
  async replace(
    change: McpChange,
    origin: { plugin: string; enabled: boolean },
    declared: DeclaredServer[],
    unchanged: string[],
  ): Promise<void> {
    const { mcpServer: table } = change.prisma;
    const before = await this.managed(change, origin.plugin);
    for (const { id, name } of before) {
      if (unchanged.includes(name)) {
        await table.update({ where: { id }, data: UNTRIED });
      } else {
        await table.delete({ where: { id } });
        change.audit({ action: 'mcp.removed', subject: name, details: { plugin: origin.plugin } });
      }
    }
    for (const { settings, secrets } of declared) {
      checkMayManage(change, settings);
      if (unchanged.includes(settings.name)) continue;
      const choices = Choices.parse(
        before.find(({ name }) => name === settings.name)?.choices ?? [],
      );
      await this.editor.insert(change, settings, secrets, { ...origin, choices });
    }
  }

  async setEnabled(change: McpChange, plugin: string, enabled: boolean): Promise<void> {
    await this.managed(change, plugin);
    const where = { workspaceId: change.workspaceId, plugin };
    await change.prisma.mcpServer.updateMany({ where, data: { enabled } });
  }

  private async managed(change: McpChange, plugin: string) {
    const where = { workspaceId: change.workspaceId, plugin };
    const servers = await change.prisma.mcpServer.findMany({ where, omit: { tools: true } });
    for (const server of servers) checkMayManage(change, server);
    return servers;
  }
}

import { buffer } from 'node:stream/consumers';
import { Controller, HttpCode, Param, Post, Req } from '@nestjs/common';
import { McpServers, roleIn, type Caller } from '@waggle/access';
import { Settings } from '@waggle/platform';
import { PluginEditor } from '@waggle/skills';
import type { Request } from 'express';
import { receiveFile } from '../files/multipart.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ServerViews } from '../mcp/server-views.js';

@Controller()
export class PluginUploadsController {
  constructor(
    private readonly editor: PluginEditor,
    private readonly servers: McpServers,
    private readonly views: ServerViews,
    private readonly settings: Settings,
  ) {}

  /** Answers once the plugin's MCP servers have been tested. */
  @Allow('signedIn')
  @Post('api/workspaces/:workspaceId/plugins')
  @HttpCode(200)
  async install(
    @CurrentCaller() caller: Caller,
    @Param('workspaceId') workspaceId: string,
    @Req() request: Request,
  ): Promise<{ id: string }> {
    roleIn(caller, workspaceId, 'ADMIN');
    const limit = 'WAGGLE_BUNDLE_MAX_BYTES';
    const { name, content } = await receiveFile(request, this.settings[limit], limit);
    const file = { name, bytes: await buffer(content), replace: request.query.replace === 'true' };
    const plugin = await this.editor.install(caller, workspaceId, file);

    const servers = await this.servers.of(workspaceId);
    const own = servers.filter((server) => server.enabled && server.plugin === plugin.name);
    await Promise.all(own.map(({ id }) => this.views.checkSaved(id)));
    return { id: plugin.id };
  }
}

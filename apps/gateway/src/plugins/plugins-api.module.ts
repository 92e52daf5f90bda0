import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { PluginsModule } from '@waggle/skills';
import { McpModule } from '../mcp/mcp.module.js';
import { PluginUploadsController } from './plugin-uploads.controller.js';
import { PluginsResolver } from './plugins.resolver.js';

@Module({
  imports: [AccessModule, McpModule, PluginsModule],
  controllers: [PluginUploadsController],
  providers: [PluginsResolver],
})
export class PluginsApiModule {}

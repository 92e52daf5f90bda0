import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { McpResolver } from './mcp.resolver.js';
import { ServerViews } from './server-views.js';

@Module({ imports: [AccessModule], providers: [McpResolver, ServerViews], exports: [ServerViews] })
export class McpModule {}

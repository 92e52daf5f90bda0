import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import {
  FolderModule,
  KnowledgeModule,
  Parsers,
  TableCache,
  TableQueries,
} from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { WebSearchModule } from '@waggle/search';
import { PluginsModule, SkillsModule } from '@waggle/skills';
import { CallsAtWork } from './calls/calls-at-work.js';
import { CallsController } from './calls/calls.controller.js';
import { FoldersController } from './folder/folders.controller.js';
import { folderProviders } from './folder/providers.js';
import { Connections } from './mcp/connections.js';
import { McpCalls } from './mcp/mcp-calls.js';
import { McpController } from './mcp/mcp.controller.js';
import { PluginFolders } from './plugins/plugin-folders.js';
import { ConversationFiles } from './sandbox/conversation-files.js';
import { Sandboxes } from './sandbox/sandboxes.js';
import { UploadMounts } from './sandbox/upload-mounts.js';
import { skillProviders, SkillsController } from './skills/index.js';
import { FolderTables } from './tables/folder-tables.js';
import { ScopeQueries } from './tables/scope-queries.js';
import { toolboxProviders } from './toolbox.js';
import { Outputs } from './tools/outputs.js';
import { GivenUrls } from './web/given-urls.js';
import { Pages } from './web/pages.js';
import { WebController } from './web/web.controller.js';

@Module({
  imports: [
    AccessModule,
    FolderModule,
    KnowledgeModule,
    PluginsModule,
    RunsModule,
    WebSearchModule,
    SkillsModule,
  ],
  controllers: [CallsController, WebController, SkillsController, FoldersController, McpController],
  providers: [
    ...toolboxProviders,
    ...skillProviders,
    CallsAtWork,
    ...folderProviders,
    GivenUrls,
    Connections,
    McpCalls,
    PluginFolders,
    Outputs,
    Pages,
    Parsers,
    Sandboxes,
    ConversationFiles,
    FolderTables,
    ScopeQueries,
    TableCache,
    TableQueries,
    UploadMounts,
  ],
})
class ToolRunnerModule {}

export { checkSandbox } from './sandbox/check.js';
export const service: Service = { module: ToolRunnerModule };

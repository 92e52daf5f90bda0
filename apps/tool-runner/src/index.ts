import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule, Parsers } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { PluginsModule, SkillsModule } from '@waggle/skills';
import { CallsAtWork } from './calls/calls-at-work.js';
import { CallsController } from './calls/calls.controller.js';
import { FolderFiles } from './folder/folder-files.js';
import { FolderShelves } from './folder/folder-shelf.js';
import { Folders } from './folder/folders.js';
import { Connections } from './mcp/connections.js';
import { McpCalls } from './mcp/mcp-calls.js';
import { McpController } from './mcp/mcp.controller.js';
import { PluginFolders } from './plugins/plugin-folders.js';
import { ConversationFiles } from './sandbox/conversation-files.js';
import { Sandboxes } from './sandbox/sandboxes.js';
import { skillProviders, SkillsController } from './skills/index.js';
import { toolboxProviders } from './toolbox.js';
import { Outputs } from './tools/outputs.js';

@Module({
  imports: [AccessModule, KnowledgeModule, PluginsModule, RunsModule, SkillsModule],
  controllers: [CallsController, SkillsController, McpController],
  providers: [
    ...toolboxProviders,
    ...skillProviders,
    CallsAtWork,
    Connections,
    McpCalls,
    PluginFolders,
    Folders,
    FolderFiles,
    FolderShelves,
    Outputs,
    Parsers,
    Sandboxes,
    ConversationFiles,
  ],
})
class ToolRunnerModule {}

export { checkSandbox } from './sandbox/check.js';
export const service: Service = { module: ToolRunnerModule };

import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule, Parsers, TableCache, TableQueries } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { WebSearchModule } from '@waggle/search';
import { CallsAtWork } from './calls/calls-at-work.js';
import { CallsController } from './calls/calls.controller.js';
import { FolderFiles } from './folder/folder-files.js';
import { FolderShelves } from './folder/folder-shelf.js';
import { Folders } from './folder/folders.js';
import { ConversationFiles } from './sandbox/conversation-files.js';
import { Sandboxes } from './sandbox/sandboxes.js';
import { FolderTables } from './tables/folder-tables.js';
import { ScopeQueries } from './tables/scope-queries.js';
import { UploadMounts } from './sandbox/upload-mounts.js';
import { toolboxProviders } from './toolbox.js';
import { Outputs } from './tools/outputs.js';
import { GivenUrls } from './web/given-urls.js';
import { Pages } from './web/pages.js';
import { WebController } from './web/web.controller.js';

@Module({
  imports: [AccessModule, KnowledgeModule, RunsModule, WebSearchModule],
  controllers: [CallsController, WebController],
  providers: [
    ...toolboxProviders,
    CallsAtWork,
    Folders,
    FolderFiles,
    FolderShelves,
    GivenUrls,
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

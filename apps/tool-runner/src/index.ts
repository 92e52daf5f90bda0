import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { FolderModule, KnowledgeModule, Parsers } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { CallsAtWork } from './calls/calls-at-work.js';
import { CallsController } from './calls/calls.controller.js';
import { FoldersController } from './folder/folders.controller.js';
import { folderProviders } from './folder/providers.js';
import { ConversationFiles } from './sandbox/conversation-files.js';
import { Sandboxes } from './sandbox/sandboxes.js';
import { toolboxProviders } from './toolbox.js';
import { Outputs } from './tools/outputs.js';

@Module({
  imports: [AccessModule, FolderModule, KnowledgeModule, RunsModule],
  controllers: [CallsController, FoldersController],
  providers: [
    ...toolboxProviders,
    CallsAtWork,
    ...folderProviders,
    Outputs,
    Parsers,
    Sandboxes,
    ConversationFiles,
  ],
})
class ToolRunnerModule {}

export { checkSandbox } from './sandbox/check.js';
export const service: Service = { module: ToolRunnerModule };

import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule, Parsers } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { CallsAtWork } from './calls/calls-at-work.js';
import { CallsController } from './calls/calls.controller.js';
import { FolderFiles } from './folder/folder-files.js';
import { FolderShelves } from './folder/folder-shelf.js';
import { Folders } from './folder/folders.js';
import { toolboxProviders } from './toolbox.js';

@Module({
  imports: [AccessModule, KnowledgeModule, RunsModule],
  controllers: [CallsController],
  providers: [...toolboxProviders, CallsAtWork, Folders, FolderFiles, FolderShelves, Parsers],
})
class ToolRunnerModule {}

export const service: Service = { module: ToolRunnerModule };

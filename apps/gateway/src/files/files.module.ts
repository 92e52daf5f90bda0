import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { RunsModule } from '@waggle/runs';
import { SharingModule } from '../sharing/sharing.module.js';
import { ConversationSearchResolver } from './conversation-search.resolver.js';
import { Eraser } from './eraser.js';
import { FileChanges } from './file-changes.js';
import {
  ConversationFilesResolver,
  FileDetailsResolver,
  PassageResolver,
} from './file-details.resolver.js';
import { FileProgress } from './file-progress.js';
import { FilesResolver } from './files.resolver.js';
import { LibraryResolver } from './library.resolver.js';
import { Upkeep } from './upkeep.js';
import { UploadsController } from './uploads.controller.js';
import { VisibleFiles } from './visible-files.js';

@Module({
  imports: [AccessModule, KnowledgeModule, RunsModule, SharingModule],
  controllers: [UploadsController],
  providers: [
    ConversationFilesResolver,
    ConversationSearchResolver,
    Eraser,
    FileChanges,
    FileDetailsResolver,
    FileProgress,
    FilesResolver,
    LibraryResolver,
    PassageResolver,
    Upkeep,
    VisibleFiles,
  ],
  exports: [FileChanges, VisibleFiles],
})
export class FilesModule {}

import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { SharingModule } from '../sharing/sharing.module.js';
import { FileProgress } from './file-progress.js';
import { FilesResolver } from './files.resolver.js';
import { UploadsController } from './uploads.controller.js';
import { VisibleFiles } from './visible-files.js';

@Module({
  imports: [AccessModule, KnowledgeModule, SharingModule],
  controllers: [UploadsController],
  providers: [FilesResolver, FileProgress, VisibleFiles],
  exports: [VisibleFiles],
})
export class FilesModule {}

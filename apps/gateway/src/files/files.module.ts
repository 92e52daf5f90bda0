import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { FileProgress } from './file-progress.js';
import { FilesResolver } from './files.resolver.js';
import { UploadsController } from './uploads.controller.js';

@Module({
  imports: [AccessModule, KnowledgeModule],
  controllers: [UploadsController],
  providers: [FilesResolver, FileProgress],
})
export class FilesModule {}

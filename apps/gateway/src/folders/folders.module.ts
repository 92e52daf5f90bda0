import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { FolderModule } from '@waggle/knowledge';
import { RunsApiModule } from '../runs/runs-api.module.js';
import { FolderSetups } from './folder-setups.js';
import { FoldersResolver } from './folders.resolver.js';
import { PatchesController } from './patches.controller.js';
import { WorktreesResolver } from './worktrees.resolver.js';

@Module({
  imports: [AccessModule, FolderModule, RunsApiModule],
  controllers: [PatchesController],
  providers: [FolderSetups, FoldersResolver, WorktreesResolver],
})
export class FoldersModule {}

import { Module } from '@nestjs/common';
import { AttachedFolders } from './attached-folders.js';
import { RegisteredCommands } from './registered-commands.js';
import { StoredWorktrees } from './stored-worktrees.js';

const providers = [AttachedFolders, RegisteredCommands, StoredWorktrees];

@Module({ providers, exports: providers })
export class FolderModule {}

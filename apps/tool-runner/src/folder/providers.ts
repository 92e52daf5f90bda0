import { ShownPreviews } from '@waggle/runs';
import { CommandRunner } from '../commands/command-runner.js';
import { Worktrees } from '../git/worktrees.js';
import { ConversationDisk } from './conversation-disk.js';
import { FolderFiles } from './folder-files.js';
import { FolderShelves } from './folder-shelf.js';
import { Folders } from './folders.js';
import { Setups } from './setups.js';
import { Writes } from './writes.js';

export const folderProviders = [
  CommandRunner,
  ConversationDisk,
  FolderFiles,
  Folders,
  FolderShelves,
  Setups,
  ShownPreviews,
  Worktrees,
  Writes,
];

export { AttachedFolders, FolderName, type AttachedFolder } from './attached-folders.js';
export { CommandDefinition, type SecretEntry } from './command-definition.js';
export { FolderModule } from './folder.module.js';
export { RegisteredCommands, type RegisteredCommand } from './registered-commands.js';
export { StoredWorktrees, type Worktree, type WorktreeKey } from './stored-worktrees.js';
export { openText, type TextFile } from './text-file.js';

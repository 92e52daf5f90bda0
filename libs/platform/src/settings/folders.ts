import { delimiter } from 'node:path';
import { z } from 'zod';
import { milliseconds, path, whole } from './setting.js';

const MB = 2 ** 20;

export const folderSettings = {
  WAGGLE_FOLDER_ROOTS: z
    .string()
    .transform((list) => list.split(new RegExp(`[,${delimiter}]`)).map((root) => root.trim()))
    .transform((roots) => roots.filter(Boolean))
    .pipe(z.array(path()))
    .optional()
    .describe('Only what lies under these folders can be attached. Separate them with commas.'),
  WAGGLE_EDIT_MAX_BYTES: whole(1, 100 * MB)
    .default(2 * MB)
    .describe('The largest file that edit_file changes.'),
  WAGGLE_EDIT_MAX_LINES: whole(1, 100_000)
    .default(2000)
    .describe('The lines that one edit_file call may add and remove.'),
  WAGGLE_GIT_TIMEOUT_MS: milliseconds()
    .default(60_000)
    .describe('How long one run of git may take.'),
  WAGGLE_GIT_MAX_BYTES: whole(1024, 400 * MB)
    .default(64 * MB)
    .describe(
      'The size of a diff, and of the files that a conversation has changed in a repository.',
    ),
  WAGGLE_COMMANDS: whole(1, 256)
    .default(4)
    .describe('Registered commands that one tool-runner runs at once.'),
  WAGGLE_COMMAND_MAX_SECONDS: whole(1, 604_800)
    .default(3600)
    .describe('The longest time that a registered command can be given.'),
  WAGGLE_COMMAND_MEMORY_MB: whole(0, 2 ** 24)
    .default(4096)
    .describe('The memory of each process of a registered command; 0 for no limit.'),
  WAGGLE_COMMAND_FILE_MB: whole(0, 2 ** 24)
    .default(4096)
    .describe('The size of each file that it writes; 0 for no limit.'),
  WAGGLE_COMMAND_OUTPUT_CHARS: whole(100, 1_000_000)
    .default(12_000)
    .describe("The characters that are kept, from the end of a registered command's output."),
};

import { choice, flag, milliseconds, whole } from './setting.js';

export const sandboxSettings = {
  WAGGLE_SANDBOX: choice('auto', 'just-bash', 'bubblewrap')
    .default('auto')
    .describe(
      'What runs commands and code: just-bash, bubblewrap, or auto, which gives commands to just-bash and code to bubblewrap where that works.',
    ),
  WAGGLE_RUN_COMMAND: flag().default(true).describe('Offer the run_command tool.'),
  WAGGLE_SANDBOXES: whole(1, 256)
    .default(4)
    .describe('Sandboxes that one tool-runner runs at once. Further calls wait their turn.'),
  WAGGLE_SANDBOX_TIMEOUT_MS: milliseconds()
    .default(20_000)
    .describe('How long one command or program may run.'),
  WAGGLE_SANDBOX_MEMORY_MB: whole(256, 65_536)
    .default(1024)
    .describe('The memory of one sandbox, for all of its processes together.'),
  WAGGLE_SANDBOX_OUTPUT_CHARS: whole(100, 10_000_000)
    .default(12_000)
    .describe('The characters of output that one call returns.'),
  WAGGLE_SANDBOX_DISK_MB: whole(1, 1024)
    .default(64)
    .describe("The size of a conversation's scratch folder, with a run's temporary files."),
  WAGGLE_SANDBOX_FILES: whole(1, 100_000)
    .default(1000)
    .describe("The files and folders in a conversation's scratch folder."),
  WAGGLE_SANDBOX_PROCESSES: whole(16, 4096)
    .default(64)
    .describe('The processes and threads of one bubblewrap sandbox.'),
  WAGGLE_SANDBOX_COPY_MB: whole(1, 1_000_000)
    .default(1024)
    .describe('How much of a workspace folder is copied for bubblewrap to see.'),
  WAGGLE_SANDBOX_COPY_ENTRIES: whole(1, 1_000_000)
    .default(20_000)
    .describe('The files and folders in that copy.'),
  WAGGLE_SANDBOX_IDLE_MS: milliseconds()
    .default(600_000)
    .describe('How long a just-bash process, or a copy of files, is kept after its last use.'),
};

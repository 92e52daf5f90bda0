import { milliseconds, path, whole } from './setting.js';

const MB = 2 ** 20;

export const skillSettings = {
  WAGGLE_SKILLS_DIR: path()
    .optional()
    .describe(
      'More skills, for every workspace, beside the built-in ones. The default is skills in the data folder.',
    ),
  WAGGLE_SKILL_SHORTLIST: whole(0, 100)
    .default(8)
    .describe('The skills that one prompt offers. An agent can search for the others.'),
  WAGGLE_SKILL_HISTORY: whole(0, 40)
    .default(6)
    .describe('The earlier messages that a skill with "argument_resolver: message" is given.'),
  WAGGLE_SKILL_OUTPUT_CHARS: whole(100, 10_000_000)
    .default(200_000)
    .describe("The most that a skill's program may print, or one call may read of its files."),
  WAGGLE_SKILL_ROWS: whole(1, 10_000_000)
    .default(500_000)
    .describe('The rows that a query may give a skill. More are refused, never cut.'),
  WAGGLE_SKILL_ROWS_BYTES: whole(1, 200 * MB)
    .default(64 * MB)
    .describe("The size of those rows' values as JSON, and of their repeated column names."),
  WAGGLE_SKILL_CHECK_MS: milliseconds()
    .default(1000)
    .describe("How long checking a skill's input or output against its schema may take."),
  WAGGLE_SKILL_RESCAN_MS: milliseconds()
    .default(30_000)
    .describe('When a folder of skills is read again, for file systems that report no changes.'),
  WAGGLE_WORKSPACE_SKILLS: whole(0, 20_000)
    .default(2000)
    .describe('The skills that one workspace may store.'),
  WAGGLE_PLUGINS: whole(0, 1000).default(50).describe('The plugins of one workspace.'),
  WAGGLE_BUNDLE_MAX_BYTES: whole(1, 500 * MB)
    .default(32 * MB)
    .describe('The size of one upload of skills, packed and unpacked, and of one stored skill.'),
  WAGGLE_BUNDLE_MAX_FILES: whole(1, 1_000_000)
    .default(10_000)
    .describe('The files of one upload of skills, and of each folder in WAGGLE_SKILLS_DIR.'),
};

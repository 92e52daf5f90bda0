import { milliseconds, path, whole } from './setting.js';

const MB = 2 ** 20;

export const fileSettings = {
  WAGGLE_WORKSPACE_DIR: path()
    .optional()
    .describe(
      "A folder that the first workspace's agents may read, and write with approval. The default is workspace in the data folder, which starts with the examples.",
    ),
  WAGGLE_MAX_UPLOAD_BYTES: whole(1, 500 * MB)
    .default(200 * MB)
    .describe('The largest file that can be uploaded.'),
  WAGGLE_MAX_UNPACKED_BYTES: whole(1, 4096 * MB)
    .default(400 * MB)
    .describe('What a zipped file, such as a workbook, may unpack to.'),
  WAGGLE_MAX_ATTACHMENTS: whole(1, 10_000).default(50).describe('Files attached to one message.'),
  WAGGLE_PARSERS: whole(1, 64)
    .default(2)
    .describe('Files that one intake or tool-runner service parses at once, each in a process.'),
  WAGGLE_PARSE_TIMEOUT_MS: milliseconds()
    .default(600_000)
    .describe('How long parsing one file may take.'),
  WAGGLE_PARSE_MEMORY_MB: whole(128, 65_536)
    .default(2048)
    .describe('The memory that parsing one file may take.'),
  WAGGLE_PARSER_IDLE_MS: milliseconds()
    .default(600_000)
    .describe('How long a parser process is kept warm after its last file.'),
  WAGGLE_READ_CHARS: whole(100, 1_000_000)
    .default(10_000)
    .describe('The characters that one read_file call returns.'),
  WAGGLE_LIST_ENTRIES: whole(1, 100_000)
    .default(200)
    .describe('The entries that one list_dir call returns.'),
  WAGGLE_WRITE_CHARS: whole(1, 10_000_000)
    .default(200_000)
    .describe('The longest file that write_file creates.'),
  WAGGLE_SEARCH_PASSAGES: whole(1, 100)
    .default(6)
    .describe('The passages that one search_knowledge call returns.'),
  WAGGLE_MAX_QUERY_CHARS: whole(1, 100_000)
    .default(2000)
    .describe('The longest query for a search of files or conversations.'),
  WAGGLE_SANDBOX_LIBRARY_FILES: whole(1, 2000)
    .default(200)
    .describe("The library's files that one command or program can be given."),
  WAGGLE_SANDBOX_LIBRARY_BYTES: whole(1, 100_000 * MB)
    .default(500 * MB)
    .describe('The bytes that those files may have together.'),
  WAGGLE_TURN_INDEX_LAG_MS: milliseconds()
    .default(120_000)
    .describe(
      "How old a run is when it is indexed in the background; a search indexes newer ones itself. Keep it above the skew of the servers' clocks.",
    ),
  WAGGLE_FOLDER_MAX_BYTES: whole(1, 500 * MB)
    .default(64 * MB)
    .describe(
      'The bytes of the workspace folder that one search covers, and its largest readable file.',
    ),
  WAGGLE_FOLDER_MAX_ENTRIES: whole(1, 1_000_000)
    .default(5000)
    .describe('The files and folders of the workspace folder that one search looks at.'),
  WAGGLE_FOLDER_SEARCH_MS: milliseconds()
    .default(15_000)
    .describe('How long one search waits for new and changed files of that folder to be parsed.'),
};

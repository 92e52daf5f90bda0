import { milliseconds, whole } from './setting.js';

const MB = 2 ** 20;

export const tableSettings = {
  WAGGLE_TABLE_COLUMNS: whole(1, 20_000).default(2000).describe('The columns of one table.'),
  WAGGLE_FILE_TABLES: whole(1, 10_000).default(200).describe('The tables of one file.'),
  WAGGLE_TABLE_TEXT_BYTES: whole(0, 500 * MB)
    .default(MB)
    .describe('The largest upload with tables that can also be read and searched as text.'),
  WAGGLE_QUERIES: whole(1, 64)
    .default(2)
    .describe('Queries that one intake or tool-runner service runs at once, each in a process.'),
  WAGGLE_QUERY_TIMEOUT_MS: milliseconds()
    .default(30_000)
    .describe('How long one query of tables may take.'),
  WAGGLE_QUERY_MEMORY_MB: whole(256, 65_536)
    .default(1024)
    .describe('The memory that one query may take.'),
  WAGGLE_SQL_CHARS: whole(1, 500_000).default(20_000).describe('The longest query of tables.'),
  WAGGLE_QUERY_ROWS: whole(1, 1_000_000)
    .default(10_000)
    .describe('The rows that one query returns.'),
  WAGGLE_QUERY_BYTES: whole(1000, 200 * MB)
    .default(8 * MB)
    .describe('The size of those rows, as JSON.'),
  WAGGLE_QUERY_MODEL_ROWS: whole(1, 10_000)
    .default(100)
    .describe('The rows of a result that query_table gives a model.'),
  WAGGLE_DOWNLOAD_ROWS: whole(1, 100_000_000)
    .default(1_000_000)
    .describe('The rows of a result that is saved as a download.'),
  WAGGLE_TABLE_CACHE_MS: milliseconds(1000)
    .default(3_600_000)
    .describe('How long an unused copy of a table is kept on local disk.'),
};

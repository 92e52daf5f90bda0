import { utils, write } from '@e965/xlsx';
import { filesOf } from '../library/api.js';

const PROFILE = `status error tables {
  name rowCount sample columns { name type emptyCount min max choices { reading example } }
  notes { kind count line example }
}`;

/** One person's tables, through the public API. */
export function tablesOf(person) {
  const files = filesOf(person);
  const tables = {
    ...files,
    profile: (id) => files.get(id, PROFILE),
    async open(name, content) {
      const id = await files.upload(name, content);
      return { id, ...(await tables.profile(id)) };
    },
    async query(fileId, sql) {
      const { queryFile } = await person.client.query(
        'query ($fileId: ID!, $sql: String!) { queryFile(fileId: $fileId, sql: $sql) { columns rows rowCount } }',
        { fileId, sql },
      );
      return queryFile;
    },
    rows: async (fileId, sql) => (await tables.query(fileId, sql)).rows,
    settle: (input) =>
      person.client.query(
        'mutation ($input: SettleColumnInput!) { settleColumn(input: $input) { id } }',
        { input },
      ),
  };
  return tables;
}

/** Each sheet is its rows, and perhaps further properties such as `!merges`. */
export function makeWorkbook(sheets, bookType = 'xlsx') {
  const book = utils.book_new();
  for (const [name, { rows, ...more }] of Object.entries(sheets)) {
    utils.book_append_sheet(book, Object.assign(utils.aoa_to_sheet(rows), more), name);
  }
  return write(book, { type: 'buffer', bookType, compression: true });
}

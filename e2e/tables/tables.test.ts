import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { read as readWorkbook, utils } from '@e965/xlsx';
import { until } from '@waggle/testing';
import iconv from 'iconv-lite';
import { askWith, tablesHolding } from '../library/api.js';
import { call, contents, useScene } from '../runs/scene.js';
import { makeWorkbook, tablesOf } from './api.js';

const SALES = 'region,zip,amount\nNorth,08123,10.10\nSouth,10115,20.20\nNorth,00501,0.01\n';

const scene = useScene({
  files: {
    'stock.csv': 'item,count\nJar,4\nLid,5\n',
    'key.json': '[{"k":"-----BEGIN PRIVATE KEY-----\\nAAAA"}]',
  },
  env: {
    WAGGLE_QUERY_TIMEOUT_MS: '15000',
    WAGGLE_QUERY_MEMORY_MB: '400',
    WAGGLE_TABLE_TEXT_BYTES: '10000',
    WAGGLE_MAX_UNPACKED_BYTES: '100000',
  },
});
let api;
beforeAll(() => (api = tablesOf(scene.stack)));

const ask = (given, sending) => askWith(scene, scene.stack, [call('query_table', given)], sending);
const stored = (folder) =>
  readdirSync(join(scene.stack.dataDir, folder), { recursive: true }).join('\n');

async function shownBy({ id }) {
  const { run } = await scene.stack.client.query(
    `query ($id: ID!) { run(id: $id) { sources { text } blocks {
      ... on TableBlock { columns rows } ... on ChartBlock { x y rows } ... on FileBlock { name artifactId } } } }`,
    { id },
  );
  return run;
}

describe('intake', () => {
  test('a messy file gives the clean table, and says what it set aside', async () => {
    const text =
      'Umsätze;;\r\n;;\r\nOrt;Tag;Betrag\r\nKöln;13.01.2024;1.234,50 €\r\nMünchen;01.02.2024;(0,25 €)\r\nZürich;;N/A\r\nSumme;;1.234,25 €\r\n';
    const { id, tables } = await api.open('Q1 Umsatz.csv', iconv.encode(text, 'cp1252'));
    expect(tables).toMatchObject([
      {
        name: 'q1_umsatz',
        rowCount: 3,
        columns: [
          { name: 'Ort', type: 'VARCHAR' },
          { name: 'Tag', type: 'DATE', emptyCount: 1, min: '2024-01-13', max: '2024-02-01' },
          { name: 'Betrag', type: 'DECIMAL(18,2)', emptyCount: 1, min: -0.25, max: 1234.5 },
        ],
      },
    ]);
    expect(tables[0].notes.slice(0, 2)).toMatchObject([
      { kind: 'ABOVE_HEADER', line: 1, example: 'Umsätze' },
      { kind: 'TOTAL_ROW', line: 7 },
    ]);
    expect(await api.rows(id, 'SELECT min(Ort), sum(Betrag) FROM q1_umsatz')).toEqual([
      ['Köln', 1234.25],
    ]);
  });

  test.each(['xlsx', 'xls'])('each sheet of an %s workbook is a table', async (type) => {
    const day = { t: 'n', v: 45_306, z: 'dd/mm/yyyy' };
    const rows = [
      ['Plan'],
      ['team', 'code', 'day', 'cost'],
      ['A', { t: 'n', v: 7, z: '000' }, day, 0.1 + 0.2],
      [null, '012', day, 1.234],
    ];
    const sheets = {
      Plan: { rows, '!merges': [utils.decode_range('A3:A4')] },
      Empty: { rows: [] },
      'More 2': { rows: [['n'], [1]] },
    };
    const { id, tables } = await api.open(`book.${type}`, makeWorkbook(sheets, type));
    expect(tables.map(({ name }) => name)).toEqual(['book_plan', 'book_more_2']);
    expect(await api.rows(id, 'FROM book_plan')).toEqual([
      ['A', '007', '2024-01-15', 0.3],
      ['A', '012', '2024-01-15', 1.234],
    ]);
  });

  test('the records of FASTA are a table', async () => {
    const { tables } = await api.open('genes.fasta', '>a one\r\nACG\r\nT\r\n>b\r\nGG\r\n');
    expect(tables[0].sample).toEqual([
      ['a', 'one', 4, 'ACGT'],
      ['b', null, 2, 'GG'],
    ]);
  });

  test('small tables and other JSON are searched as text, and large tables are not', async () => {
    const small = await api.open('small.csv', 'a,b\nquince,1\n');
    const config = await api.open('config.json', '{"fruit": "quince"}');
    const large = await api.open('large.csv', `a,b\n${'quince,1\n'.repeat(30_000)}`);
    expect([config.tables, large.tables[0].rowCount]).toEqual([[], 30_000]);
    expect((await api.found('quince')).sort()).toEqual([small.id, config.id].sort());
  });

  test.each([
    ['cut.xlsx', makeWorkbook({ A: { rows: [['a'], [1]] } }).subarray(0, 900), 'damaged'],
    ['blank.xlsx', makeWorkbook({ A: { rows: [] } }), 'empty'],
    [
      'bomb.xlsx',
      makeWorkbook({ A: { rows: Array(5000).fill([1, 2]) } }),
      'WAGGLE_MAX_UNPACKED_BYTES',
    ],
    ['cut.json', '[{"a": 1}, {"a"', 'damaged'],
    ['wide.csv', Array(2001).fill('a').join(), 'WAGGLE_TABLE_COLUMNS'],
    ['words.fasta', 'Dear all', 'not FASTA'],
  ])('%s fails with its cause', async (name, content, cause) => {
    const file = await api.open(name, content);
    expect(file).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining(cause),
      tables: [],
    });
  });

  test('ambiguous dates are text until they are settled, either way', async () => {
    const { id, tables } = await api.open('days.csv', 'day,n\n01/02/2024,1\n03/04/2024,2\n');
    expect(tables[0]).toMatchObject({
      columns: [{ type: 'VARCHAR' }, {}],
      notes: [{ kind: 'AMBIGUOUS_DATE' }],
    });
    const place = { fileId: id, table: 'days', column: 'day' };
    for (const [reading, month] of [
      ['DAY_FIRST', 2],
      ['MONTH_FIRST', 1],
    ]) {
      await api.settle({ ...place, reading });
      expect(await api.rows(id, 'SELECT min(month(day)) FROM days')).toEqual([[month]]);
    }
    expect((await api.profile(id)).tables[0]).toMatchObject({
      columns: [{ type: 'DATE' }, {}],
      notes: [],
    });
    await expect(api.settle({ ...place, column: 'n', reading: 'DAY_FIRST' })).rejects.toThrow(
      'not ambiguous',
    );
  });
});

describe('queryFile', () => {
  let id;
  beforeAll(async () => ({ id } = await api.open('sales.csv', SALES)));

  test('values stay exact', async () => {
    const sql =
      "SELECT sum(amount), 9007199254740993, 12345678901234567.89, DATE '2024-02-29' FROM sales;";
    expect(await api.rows(id, sql)).toEqual([
      [30.31, '9007199254740993', '12345678901234567.89', '2024-02-29'],
    ]);
  });

  test('a result past the limit is cut, and says how long it is', async () => {
    const { rows, rowCount } = await api.query(id, "SELECT repeat('x', 200) FROM range(25000)");
    expect([rows.length, rowCount]).toEqual([10_000, 25_000]);
  });

  test.each([
    ['DROP VIEW sales', 'Only one SELECT'],
    ['SELECT 1; SELECT 2', 'Only one SELECT'],
    ['SET threads = 9', 'Only one SELECT'],
    ["COPY sales TO 'FOLDER/copy.csv'", 'Only one SELECT'],
    ["FROM read_csv('FOLDER/stock.csv')", 'not allowed'],
    ["FROM 'FOLDER/stock.csv'", 'no table'],
    [
      'WITH a AS (FROM \'FOLDER/stock.csv\'), "FOLDER/stock.csv" AS (SELECT 1) FROM a',
      /disabled|no table|Circular/i,
    ],
    ["FROM query('SELECT 1')", 'not allowed'],
    ["SELECT current_setting('allowed_paths')", 'not allowed'],
    ['FROM duckdb_views', 'no table'],
    ['FROM days', 'no table'],
    ['SELECT price FROM sales', '"amount" DECIMAL(18,2)'],
    ["SELECT list(repeat('x', 100000) || range) FROM range(100000)", 'WAGGLE_QUERY_MEMORY_MB'],
  ])('%s is refused', async (sql, cause) => {
    await expect(api.query(id, sql.replaceAll('FOLDER', scene.folder))).rejects.toThrow(cause);
    expect(await api.rows(id, 'SELECT count(*) FROM sales')).toEqual([[3]]);
  });
});

describe('query_table', () => {
  const files = { 'sales.csv': SALES };

  test('the model gets profiles, and a source that shows its SQL', async () => {
    const sql = 'SELECT region, sum(amount) AS sum FROM sales GROUP BY 1 ORDER BY 1';
    const run = await ask(
      { sql, show: 'bar' },
      { files: { ...files, 'plan.md': '# Plan\nHi.\n## Costs\nLow.' } },
    );
    const [message] = contents(scene.model.requests[0], 'user');
    expect(message).toContain('Table "sales": 3 rows, 3 columns\n- "region" VARCHAR');
    expect(message).toContain('Title: "Plan"\nOutline: "Plan", "Costs"');
    expect(await shownBy(run)).toEqual({
      sources: [{ text: `${sql}\n\n["region","sum"]\n["North",10.11]\n["South",20.2]` }],
      blocks: [
        {
          x: 'region',
          y: ['sum'],
          rows: [
            ['North', 10.11],
            ['South', 20.2],
          ],
        },
      ],
    });
    await scene.expectExactTrace(run);
    const imported = await scene.driver.import(await scene.driver.export(run.id));
    await scene.expectExactTrace({ id: imported });
  });

  test('an error comes back with the tables and their columns', async () => {
    await ask({ sql: 'SELECT price FROM sales' }, { files });
    expect(scene.lastResult()).toMatch(/^Error: .*"price".*- "amount" DECIMAL/s);
    await ask({ sql: 'FROM sales' });
    expect(scene.lastResult()).toMatch(/no table "sales".*Uploads hold 0 tables.*"stock.csv"/s);
  });

  test('the folder is in reach, but not its secrets or what lies outside', async () => {
    await ask({ sql: 'SELECT sum(count) FROM "stock.csv"' });
    expect(scene.lastResult()).toContain('[9]');
    await ask({ sql: 'FROM "key.json"' });
    expect(scene.lastResult()).toContain('private key');
    await ask({ sql: 'FROM "../workspace/stock.csv"' });
    expect(scene.lastResult()).toMatch(/^Error/);
  });

  test('in a download, text stays text', async () => {
    const sql = "SELECT '=1+1' AS f, zip, -amount AS a, 9007199254740993 AS id FROM sales LIMIT 1";
    const download = async (show) => {
      const { blocks } = await shownBy(await ask({ sql, show, title: 'Out' }, { files }));
      expect(blocks[0].name).toBe(`Out.${show}`);
      return Buffer.from(
        await (await api.fetch(`/api/artifacts/${blocks[0].artifactId}`)).arrayBuffer(),
      );
    };
    expect(String(await download('csv'))).toBe(
      '\uFEFF"f","zip","a","id"\r\n"\'=1+1","08123",-10.1,9007199254740993\r\n',
    );
    const sheet = readWorkbook(await download('xlsx')).Sheets.Result;
    expect(utils.sheet_to_json(sheet)).toEqual([
      { f: '=1+1', zip: '08123', a: -10.1, id: '9007199254740993' },
    ]);
    expect(sheet.A2.f).toBeUndefined();
  });

  test('what draws on several files goes with any one of them', async () => {
    const id = await api.publish('heads.csv', 'region,head\nNorth,Xanthippe\n');
    const sql = 'SELECT head, amount FROM sales JOIN library_heads USING (region)';
    const run = await ask({ sql, show: 'table' }, { files });
    expect((await shownBy(run)).blocks[0].rows).toContainEqual(['Xanthippe', 10.1]);
    await ask({ sql: 'SELECT nothing FROM heads' }, { fileIds: [id] });
    expect(stored('blobs') + stored('table-cache')).toContain(`${id}-1-0`);

    await api.delete(id);
    expect(await tablesHolding(scene.stack, 'Xanthippe')).toEqual([]);
    expect(stored('blobs')).not.toContain(id);
    await until(() => !stored('table-cache').includes(id));
  });
});

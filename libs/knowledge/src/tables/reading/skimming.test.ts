import { tempFolder } from '@waggle/testing';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { readContent } from '../../formats/index.js';
import { delimitedGrid } from '../../formats/tables/delimited.js';
import { cellOf, openDatabase } from '../duckdb.js';
import { literal, tablePath } from '../names.js';
import { readNumber } from './numbers.js';
import { byShape } from './shapes.js';
import { storeGrids } from './store-grids.js';
import { plansOf } from './survey.js';

let database;
beforeAll(async () => (database = await openDatabase(256)));
afterAll(() => database.close());

async function stored(grids, select) {
  const order = { folder: tempFolder(), memoryMb: 256, maxColumns: 100, maxTables: 100 };
  const tables = await storeGrids(grids, order, () => undefined);
  const results = [];
  for (const [at, table] of tables.entries()) {
    const sql = `SELECT ${select} FROM ${literal(tablePath(order.folder, at))} t`;
    const rows = (await database.connection.runAndReadAll(sql)).getRows();
    results.push({ ...table, result: rows[0].map(cellOf) });
  }
  return results;
}

describe('an oddity late in a large file', () => {
  const ROWS = 20_000;
  const HEADER = 'town,day,code,amount';
  const lines = Array.from({ length: ROWS }, (_, at) => `Ulm,2024-03-15,${at + 1},2.50`);
  const LINE = 15_002;

  async function readWith(odd) {
    const text = [HEADER, ...lines.toSpliced(LINE - 2, 0, odd)].join('\n');
    const content = await readContent('a.csv', iconv.encode(text, 'cp1252'), () => undefined);
    return stored(content.tables().grids, 'sum(TRY_CAST(c3_0 AS DOUBLE)), max(c0_0)');
  }

  test.each([
    ['Ulm,2024-03-15,7,pending', 'STRAY_TEXT', 1, 0],
    ['Ulm,2023-02-29,7,1', 'STRAY_TEXT', 1, 1],
    ['Ulm,2024-03-15,7,N/A', 'EMPTY_MARK', 1, 0],
    ['Ulm,2024-03-15,7,"1,000.50"', 'RESPELLED', 1, 1000.5],
    ['Ulm,2024-03-15,7,1,more', 'LONG_ROW', 1, 1],
    ['Ulm,2024-03-15', 'SHORT_ROW', 1, 0],
    [HEADER, 'REPEATED_HEADER', 0, 0],
    ['Ulm total,,,37500.00', 'TOTAL_ROW', 0, 0],
    ['SUBTOTAL,,,5', 'TOTAL_ROW', 0, 0],
    ['Page 2', 'REMARK', 0, 0],
  ])('%s is noted as %s', async (odd, kind, rows, amount) => {
    expect(await readWith(odd)).toMatchObject([
      {
        rowCount: ROWS + rows,
        notes: [{ kind, count: 1, line: LINE }],
        result: [ROWS * 2.5 + amount, 'Ulm'],
      },
    ]);
  });

  test.each([
    ['Ulm,2024-03-15,007,1', 'VARCHAR DATE VARCHAR DECIMAL(18,2)'],
    ['Ulm,2024-03-15 10:00:00,7,0.1255', 'VARCHAR TIMESTAMP BIGINT DECIMAL(18,4)'],
    ['Ulm,2024-03-15,7.5,1e-7', 'VARCHAR DATE DECIMAL(18,1) DOUBLE'],
  ])('%s changes a type', async (odd, types) => {
    const [{ columns }] = await readWith(odd);
    expect(columns.map(({ readings }) => readings[0].type).join(' ')).toBe(types);
  });

  test('a byte of a legacy encoding is read', async () => {
    const [{ result }] = await readWith('Vitré,2024-03-15,7,1');
    expect(result).toEqual([ROWS * 2.5 + 1, 'Vitré']);
  });

  test('another header starts another table', async () => {
    const tables = await readWith('Source: the till\n\nplace,since,number,price');
    expect(tables.map(({ rowCount }) => rowCount)).toEqual([15_000, 5000]);
  });
});

test('a number is respelled as the first of its shape was', () => {
  const cell = fc.stringMatching(
    /^[-($]?[019]{1,3}([., ][019]{3}){0,3}([.,][05]{1,2})?(%|e-[03]5| €)?$/,
  );
  fc.assert(
    fc.property(fc.array(cell, { minLength: 300 }), (cells) => {
      const respell = (text) =>
        readNumber(text)?.DECIMAL_COMMA ?? readNumber(text)?.DECIMAL_POINT ?? text;
      expect(cells.map(byShape(respell))).toEqual(cells.map(respell));
    }),
    { seed: 6, numRuns: 20 },
  );
});

test('rows that are skimmed give the tables that splitting each row gives', async () => {
  const day = (n) => new Date(Date.UTC(2023, 0, n % 800, n % 24)).toISOString();
  const COLUMNS = [
    (n) => String(n % 5000),
    (n) => (n / 700 - 50).toFixed(2),
    (n) => `${(n / 7).toLocaleString('de-DE', { maximumFractionDigits: 2 })} €`,
    (n) => `${n % 9},${100 + (n % 900)}`,
    (n) => (n % 3 ? `${n % 120}%` : ''),
    (n) => (n % 9 ? String(n % 77) : 'N/A'),
    (n) => String(n % 99_999).padStart(5, '0'),
    (n) => day(n).slice(0, 10),
    (n) => day(n),
    (n) => `${1 + (n % 12)}/${1 + (n % 11)}/2024`,
    (n) => `Shop ${n % 50}`,
    (n) => ['a, b', 'say "hi"', 'two\nlines', '5; 6', '北京'][n % 5],
    (n) => String(n % 2 === 0),
    () => '',
  ];
  const oddCell = fc.constantFrom(
    ...['', '""', 'pending', 'Total', '"sub total"', 'North TOTAL', '合计', 'Mean:', 'Note: x'],
    ...[' 5', '5 ', '"5 inch', '5" wide', '="007"', '-', '007', '1e400', '0', '$3', 'h0', 'h1'],
    ...['13/02/2024', '2023-02-29', '2024-02-29', '1234567890123456789', '192.168.100.200'],
  );
  const place = fc.integer({ min: 200, max: 2400 });
  const file = fc.record({
    columns: fc.array(fc.constantFrom(...COLUMNS), { minLength: 1, maxLength: 6 }),
    oddCells: fc.array(fc.tuple(place, fc.nat(5), oddCell), { maxLength: 6 }),
    oddRows: fc.array(fc.tuple(place, fc.option(fc.array(oddCell, { maxLength: 7 }), { freq: 3 }))),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    lineBreak: fc.constantFrom('\n', '\r\n'),
    quotesAll: fc.boolean(),
  });
  const RUNS = 25;
  let skimmed = 0;
  await fc.assert(
    fc.asyncProperty(file, async ({ columns, oddCells, oddRows, delimiter, ...style }) => {
      const quoted = (cell) =>
        style.quotesAll || /["\n]/.test(cell) || cell.includes(delimiter)
          ? `"${cell.replaceAll('"', '""')}"`
          : cell;
      const header = columns.map((_, at) => quoted(`h${at}`));
      const rows = Array.from({ length: 2400 }, (_, at) =>
        columns.map((make) => quoted(make(((at + 1) * 7919) % 1_000_003))),
      );
      for (const [row, at, cell] of oddCells) rows[row - 1][at % columns.length] = cell;
      for (const [row, cells] of oddRows) rows.splice(row, 0, cells ?? header);
      const lines = [[`sep=${delimiter}`], header, ...rows].map((row) => row.join(delimiter));
      const gridOf = (lineBreak) => delimitedGrid(`${lines[0]}\n${lines.slice(1).join(lineBreak)}`);
      // Rows that end in two returns and a line feed, as a text mode doubles them, are all split.
      const [quick, slow] = [gridOf(style.lineBreak), gridOf('\r\r\n')];
      const isSkimmed = (grid) => [...plansOf(grid)].some((plan) => plan.skimmed);
      expect(isSkimmed(slow)).toBe(false);
      if (isSkimmed(quick)) skimmed++;
      const digest = "sum(hash(replace(t::VARCHAR, chr(13), '')))::VARCHAR";
      expect(await stored([quick], digest)).toEqual(await stored([slow], digest));
    }),
    { seed: 6, numRuns: RUNS, endOnFailure: true },
  );
  expect(skimmed).toBeGreaterThan(RUNS / 2);
}, 120_000);

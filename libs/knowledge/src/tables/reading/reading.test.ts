import fc from 'fast-check';
import iconv from 'iconv-lite';
import { delimitedGrid, splitRows } from '../../formats/tables/delimited.js';
import { jsonGrids } from '../../formats/tables/json.js';
import { decodeBytes } from '../../formats/text.js';
import { readDate } from './dates.js';
import { readNumber } from './numbers.js';
import { plansOf } from './survey.js';

const SEEDED = { seed: 6, numRuns: 200 };

function tablesOf(grid) {
  return [...plansOf(grid)].map(({ columns, notes, rows }) => ({
    header: columns.map(({ name }) => name).join('|'),
    types: columns.map(({ conversions }) => conversions[0].type).join('|'),
    notes: notes.map(({ kind }) => kind).join(' '),
    rows: [...rows()].map(({ cells }) =>
      columns
        .map(({ at, conversions: [{ convert }] }) => {
          const cell = cells[at] ?? '';
          return convert && cell && typeof cell === 'string' ? convert(cell) : cell;
        })
        .join('|'),
    ),
  }));
}
const read = (text) => tablesOf(delimitedGrid(text))[0];

test.each([
  ['1.234,50', undefined, '1234.50'],
  ['1,234.50', '1234.50', undefined],
  ['1\u202f234', '1234', '1234'],
  ["CHF 1'234.50", '1234.50', undefined],
  ['($1,200.00)', '-1200.00', undefined],
  ['12,50- €', undefined, '-12.50'],
  ['−7', '-7', '-7'],
  ['12.5%', '0.125', undefined],
  ['1,23,456', '123456', undefined],
  ['1.234', '1.234', '1234'],
])('the number %s', (text, point, comma) => {
  expect(readNumber(text)).toMatchObject({ DECIMAL_POINT: point, DECIMAL_COMMA: comma });
});

test.each(['007', '+4915112345678', '192.168.100.200', '1,2,3', '(5', '12 kg', '1-2'])(
  '%s is no number',
  (text) => expect(readNumber(text)).toBeUndefined(),
);

test.each([
  ['2024/3/5', '2024-03-05'],
  ['2024年3月5日', '2024-03-05'],
  ['Tue, 5 March 2024', '2024-03-05'],
  ['Mar 5th, 2024 3:04 PM', '2024-03-05 15:04:00'],
  ['05-Mar-24', '2024-03-05'],
  ['5. März 2024', '2024-03-05'],
  ['2024-03-05T01:00:00+02:00', '2024-03-04 23:00:00'],
  ['30/02/2024', undefined],
])('the date %s', (text, iso) => expect(readDate(text)?.DAY_FIRST).toBe(iso));

describe('as people save it', () => {
  const clean = { header: 'name|town|amount', rows: ['Ann|Bonn|10', 'Bo|Kiel|20', 'Cy|Ulm|5'] };
  const [H, A, B, C] = ['name,town,amount', 'Ann,Bonn,10', 'Bo,Kiel,20', 'Cy,Ulm,5'];

  test.each([
    ['a padded title', ['Report,,', ',,', H, A, B, C], 'ABOVE_HEADER'],
    ['facts above', ['Report', 'Made:,2024-01-01', 'By,Di', H, A, B, C], 'ABOVE_HEADER'],
    ['a title with commas', ['Sales, north, all years', '', H, A, B, C], 'ABOVE_HEADER'],
    ['blank rows', [H, '', A, ',,', B, C, '', ''], ''],
    ['blank columns', [H, A, B, C].map((line) => `,${line},`), ''],
    ['a repeated header', [H, A, '', H, B, C], 'REPEATED_HEADER'],
    ['a total and a footer', [H, A, B, C, 'Total,,35', 'Source: the till'], 'REMARK TOTAL_ROW'],
    ['subtotals', [H, A, B, 'North total,,30', C, 'South total,,5', '合计,,35'], 'TOTAL_ROW'],
    ['inner subtotals', [H, A, B, 'North,Total,30', C, 'South,Total,5'], 'TOTAL_ROW'],
    ['a total with no label', [H, A, B, C, ',,35'], 'TOTAL_ROW'],
    ['a total on top', [H, 'Total all towns,,35', A, B, C], 'TOTAL_ROW'],
    ['groups above', ['Who,,Money', H, A, B, C], 'ABOVE_HEADER'],
    ['a fence', ['```csv', H, A, B, C, '```'], 'ABOVE_HEADER REMARK'],
    ['a declared separator', ['sep=;', ...[H, A, B, C].map((l) => l.replaceAll(',', ';'))], ''],
    ['padded cells', [H, ' Ann , "Bonn" , 10', B, C], ''],
  ])('%s', (_, lines, notes) => {
    expect(read(lines.join('\r\n'))).toMatchObject({ ...clean, notes });
  });

  test('a company called Total, and a last row with only a name, are data', () => {
    expect(read([H, A, B, 'Total,Paris,30', C, 'Di,,'].join('\n')).rows).toHaveLength(5);
    expect(read('firm,amount\nBP,3\nShell,4\nTotal,9')).toMatchObject({
      rows: ['BP|3', 'Shell|4', 'Total|9'],
      notes: 'TOTAL_KEPT',
    });
  });

  test.each([
    ['town,Q1,,Q2,\n,in,out,in,out\nUlm,1,7,3,4', 'town|Q1 in|Q1 out|Q2 in|Q2 out'],
    [',Sales,\ntown,2023,2024\nUlm,1,7\nKiel,9,2', 'town|Sales 2023|Sales 2024'],
    ['town,weight\n,kg\nUlm,1\nKiel,9', 'town|weight'],
    ['town,2023,2024\nUlm,1,7\nKiel,9,2', 'town|2023|2024'],
    [',a,b\nx,1,7\ny,9,2', 'column_1|a|b'],
    ['a,A,a_2\n1,2,3', 'a|A_3|a_2'],
    ['Ulm,1,7\nKiel,9,2', 'column_1|column_2|column_3'],
    ['Staff\nname,town\nAnn,Ulm\nBo,Kiel', 'name|town'],
    ['Prices\nprice\n1.5\n2.5', 'price'],
  ])('the header of %j', (text, header) => expect(read(text).header).toBe(header));

  test('ragged rows keep every cell, and a stray quote swallows no row', () => {
    expect(read('a,b\n1,"5 inch\n2\n3,x,y\n4,"z"')).toMatchObject({
      rows: ['1|"5 inch|', '2||', '3|x|y', '4|z|'],
      notes: 'SHORT_ROW LONG_ROW',
    });
  });

  test('a second header after a blank line starts a second table', () => {
    const text = [H, A, B, '', 'Stock', 'item,count,price', 'Jar,1,2.5', 'Lid,4,0.5'].join('\n');
    expect(tablesOf(delimitedGrid(text))).toMatchObject([
      { rows: ['Ann|Bonn|10', 'Bo|Kiel|20'] },
      { header: 'item|count|price', rows: ['Jar|1|2.5', 'Lid|4|0.5'] },
    ]);
  });

  test.each([
    ['gbk', '北京市销售部门'],
    ['shift_jis', '東京都の営業部です'],
    ['cp1252', 'Müller aus Köln'],
  ])('%s is found late in a file', (encoding, words) => {
    const text = `name,n\n${'plain,1\n'.repeat(50_000)}${words},2\n`;
    expect(decodeBytes(iconv.encode(text, encoding)).slice(-20)).toBe(text.slice(-20));
  });
});

describe('a type is decided on the whole column', () => {
  const column = (...cells) => read(`k;v\n${cells.map((cell) => `x;${cell}\n`).join('')}`);
  const many = Array(3000).fill('1,5');

  test.each(
    [
      [['1.234', '2,5', 'N/A'], 'DECIMAL(18,1)', 'x|1234', 'RESPELLED EMPTY_MARK'],
      [[...many, 'pending'], 'VARCHAR', 'x|1.5', 'RESPELLED STRAY_TEXT'],
      [['12', '13', '007'], 'VARCHAR', 'x|12', ''],
      [['12345678901234567890', '1'], 'VARCHAR', 'x|12345678901234567890', ''],
      [['$5', '€5'], 'VARCHAR', 'x|$5', 'MIXED_UNITS'],
      [['1.234', '987'], 'BIGINT', 'x|1234', 'AMBIGUOUS_NUMBER'],
      [['01/02/2024', '3 May 2024', '13/02/2024'], 'DATE', 'x|2024-02-01', 'RESPELLED'],
      [['01/02/2024', '02/13/2024'], 'DATE', 'x|2024-01-02', 'RESPELLED'],
      [['01/02/2024', '03/04/2024'], 'VARCHAR', 'x|01/02/2024', 'AMBIGUOUS_DATE'],
      [['NA', 'DE'], 'VARCHAR', 'x|NA', ''],
    ].map((each) => [each[0].at(-1), ...each]),
  )('ending in %s', (_, cells, type, first, notes) => {
    const table = column(...cells);
    expect([table.types, table.rows[0], table.notes]).toEqual([`VARCHAR|${type}`, first, notes]);
    expect(table.rows).toHaveLength(cells.length);
  });
});

test('JSON keeps long numbers, flattens objects, and names the lines that it cannot read', () => {
  const [nested] = jsonGrids('{"data":[{"id":9007199254740993,"at":{"x":1},"t":[1]}]}', false);
  expect(tablesOf(nested)).toMatchObject([
    { header: 'id|at.x|t', rows: ['9007199254740993|1|[1]'] },
  ]);
  const [lines] = jsonGrids('{"a":1}\n{"b":2}\n{"a":', true);
  expect(tablesOf(lines)).toMatchObject([{ rows: ['1|', '|2'], notes: 'BAD_LINE' }]);
  expect(jsonGrids('{"name":"waggle","tags":["a"]}', false)).toEqual([]);
  expect(() => jsonGrids('[{"a":1},\n{"a":2},\n{"a"', false)).toThrow('damaged');
});

test('any cells that are written as CSV are split as they were', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,;\t"\n\r\\= é') }).map((s) => s.trim());
  const rows = fc.array(fc.array(cell, { minLength: 2 }), { minLength: 1 });
  const style = [fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n', '\r')] as const;
  const quoted = (text) => (/[,;\t"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  fc.assert(
    fc.property(rows, ...style, (given, delimiter, lineEnd) => {
      const text = given.map((row) => row.map(quoted).join(delimiter)).join(lineEnd);
      expect([...splitRows(text, delimiter)].map(({ cells }) => cells)).toEqual(given);
    }),
    SEEDED,
  );
});

test('amounts in any locale, between any title and total, are read exactly', () => {
  const amounts = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 2, maxLength: 40 });
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'nl-NL');
  const style = fc.constantFrom(
    {},
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
  );
  fc.assert(
    fc.property(amounts, locale, style, fc.constantFrom(',', ';', '\t'), (cents, tag, how, gap) => {
      const format = new Intl.NumberFormat(tag, { minimumFractionDigits: 2, ...how });
      const line = (name, amount) => `${name}${gap}"${format.format(amount / 100)}"`;
      const sum = cents.reduce((one, other) => one + other);
      const lines = ['Ledger', `who${gap}amount`, ...cents.map((each) => line('Ann', each))];
      const { rows } = read([...lines, '', line('Total', sum)].join('\n'));
      expect(rows).toEqual(cents.map((each) => `Ann|${(each / 100).toFixed(2)}`));
    }),
    SEEDED,
  );
});

test('every row is a header, is data, or is counted in a note', () => {
  const cell = fc.constantFrom('', '1', '2,5', 'Total', 'Ann', 'Note: x', '01/02/2024', 'N/A');
  const aside = ['ABOVE_HEADER', 'REPEATED_HEADER', 'TOTAL_ROW', 'REMARK'];
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 12 }), (given) => {
      const rows = given.map((cells, at) => ({ cells, line: at + 1 }));
      const plans = [...plansOf({ rows: () => rows })];
      let left = given.filter((cells) => cells.some(Boolean)).length;
      for (const plan of plans) {
        expect([...plan.rows()]).toHaveLength(plan.rowCount);
        left -= plan.rowCount;
        for (const { kind, count } of plan.notes) if (aside.includes(kind)) left -= count;
      }
      const headed = plans.filter(({ notes }) => notes.every(({ kind }) => kind !== 'NO_HEADER'));
      expect(left).toBeGreaterThanOrEqual(headed.length);
      expect(left).toBeLessThanOrEqual(2 * headed.length);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

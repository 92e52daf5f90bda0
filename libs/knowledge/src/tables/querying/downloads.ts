import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { CellObject } from '@e965/xlsx';
import type { Cell } from '@waggle/contracts';
import type { Download, Rows } from './messages.js';

type Shape = Pick<Rows, 'columns' | 'types'>;

const NUMBER_TYPE = /^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(.*\)|DOUBLE|FLOAT)$/;
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const EXCEL = { rows: 1_048_575, cellChars: 32_767, digits: 15, daysTo1970: 25_569 };
const DATE_FORMATS: Record<string, string> = {
  DATE: 'yyyy-mm-dd',
  TIMESTAMP: 'yyyy-mm-dd hh:mm:ss',
};

/** Text is quoted, and gets an apostrophe where a spreadsheet would run it as a formula. */
function csvLine(cells: Cell[], types: string[] = []): string {
  const fields = cells.map((cell, at) => {
    if (typeof cell !== 'string' || NUMBER_TYPE.test(types[at] ?? '')) return cell ?? '';
    return `"${FORMULA_START.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;
  });
  return `${fields.join(',')}\r\n`;
}

async function* csvText({ columns, types }: Shape, batches: AsyncIterable<Cell[][]>) {
  yield `\uFEFF${csvLine(columns)}`;
  for await (const rows of batches) yield rows.map((row) => csvLine(row, types)).join('');
}

/** What Excel would round, such as a long id, is written as text. */
function excelCell(cell: Cell, type = ''): CellObject {
  if (cell === null) return { t: 'z' };
  if (typeof cell === 'boolean') return { t: 'b', v: cell };
  if (typeof cell === 'number') {
    const isLong = type !== 'DOUBLE' && Math.abs(cell) >= 10 ** EXCEL.digits;
    return isLong ? { t: 's', v: String(cell) } : { t: 'n', v: cell };
  }
  if (cell.length > EXCEL.cellChars) {
    throw new Error(`A cell of XLSX holds ${EXCEL.cellChars} characters. Download CSV instead.`);
  }
  const format = DATE_FORMATS[type];
  const days = format && Date.parse(cell.replace(/ (.*)/, 'T$1Z')) / 86_400_000 + EXCEL.daysTo1970;
  return days && days > 60 ? { t: 'n', v: days, z: format } : { t: 's', v: cell };
}

async function workbook({ columns, types }: Shape, batches: AsyncIterable<Cell[][]>) {
  const { utils, write } = await import('@e965/xlsx');
  const data = [columns.map((name) => excelCell(name))];
  for await (const rows of batches) {
    for (const row of rows) data.push(row.map((cell, at) => excelCell(cell, types[at])));
    if (data.length > EXCEL.rows)
      throw new Error('A sheet cannot hold so many rows. Download CSV.');
  }
  const range = { s: { r: 0, c: 0 }, e: { r: data.length - 1, c: columns.length - 1 } };
  const sheet = { '!data': data, '!ref': utils.encode_range(range) };
  const book = { SheetNames: ['Result'], Sheets: { Result: sheet } };
  return write(book, { type: 'buffer', compression: true, bookSST: true }) as Buffer;
}

export async function writeDownload(
  { format, path }: Download,
  shape: Shape,
  batches: AsyncIterable<Cell[][]>,
): Promise<void> {
  if (format === 'xlsx') return writeFile(path, await workbook(shape, batches));
  return pipeline(csvText(shape, batches), createWriteStream(path));
}

import type { CellObject, WorkBook, WorkSheet } from '@e965/xlsx';
import { messageOf } from '@waggle/contracts';
import { RowNotes, type Grid, type RawCell, type Row } from '../../tables/reading/grid.js';
import { Unreadable } from '../format.js';

const DAY_SECONDS = 86_400;
/** Day 0 of each of Excel's calendars, in days from 1970. */
const EPOCHS = { 1900: -25_569, 1904: -24_107 };

interface Formats {
  is_date(format: string): boolean;
  format(format: string, value: number): string;
}

function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

function moment(serial: number, format: string, epoch: number): RawCell {
  const seconds = Math.round(serial * DAY_SECONDS);
  const codes = format.replace(/"[^"]*"|\[[^\]]{3,}\]|\\./g, '');
  if (serial < 0 || serial > 3e6) return serial;
  if (!/[dy]|mmm/i.test(codes)) return clock(seconds);
  // Excel counts a 29 February 1900, which never was.
  const days = epoch + (epoch === EPOCHS[1900] && serial < 60 ? 1 : 0);
  const iso = new Date((days * DAY_SECONDS + seconds) * 1000).toISOString();
  return seconds % DAY_SECONDS === 0 ? iso.slice(0, 10) : iso.slice(0, 19).replace('T', ' ');
}

function valueOf(cell: CellObject | undefined, formats: Formats, epoch: number): RawCell {
  if (cell?.t === 'e') return '#N/A';
  if (cell?.v === undefined || cell.t === 'z') return '';
  if (typeof cell.v !== 'number') return String(cell.v).trim();
  const format = String(cell.z ?? 'General');
  if (format !== 'General' && formats.is_date(format)) return moment(cell.v, format, epoch);
  if (/^00[-0\\ ]*$/.test(format)) return formats.format(format, cell.v);
  // Excel itself keeps 15 digits, and shows 0.1 + 0.2 as 0.3.
  return Number.isInteger(cell.v) ? cell.v : Number(cell.v.toPrecision(15));
}

function gridOf(name: string, sheet: WorkSheet, book: WorkBook, formats: Formats): Grid {
  const epoch = EPOCHS[book.Workbook?.WBProps?.date1904 ? 1904 : 1900];
  const notes = new RowNotes();
  const rows = new Map<number, Row>();
  sheet['!data']?.forEach((cells, index) => {
    const values = Array.from(cells, (cell) => valueOf(cell, formats, epoch));
    const row = {
      line: index + 1,
      cells: values.slice(0, values.findLastIndex((v) => v !== '') + 1),
    };
    rows.set(index, row);
    const isUnsaved = ({ f, t, v }: CellObject) => f && t !== 'e' && (t === 'z' || v === undefined);
    if (cells.some(isUnsaved)) notes.add('UNSAVED_FORMULA', row);
  });
  // A label that is merged down holds for each row. A number would then be summed twice.
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const label = rows.get(start.r)?.cells[start.c];
    for (let index = start.r + 1; typeof label === 'string' && index <= end.r; index++) {
      const cells = rows.get(index)?.cells;
      if (!cells?.length) continue;
      while (cells.length < start.c) cells.push('');
      cells[start.c] = label;
    }
  }
  const isHidden = book.Workbook?.Sheets?.some((each) => each.name === name && each.Hidden);
  return {
    name,
    rows: () => rows.values(),
    notes: [...(isHidden ? [{ kind: 'HIDDEN_SHEET' as const, count: 1 }] : []), ...notes.list()],
  };
}

export async function workbookGrids(content: Buffer | string): Promise<Grid[]> {
  const library = await import('@e965/xlsx');
  let book: WorkBook;
  try {
    book = library.read(content, {
      type: typeof content === 'string' ? 'string' : 'buffer',
      ...{ dense: true, raw: true, cellNF: true, sheetStubs: true },
      ...{ cellText: false, cellHTML: false },
    });
  } catch (error) {
    if (/password|encrypt/i.test(messageOf(error))) {
      throw new Unreadable('The workbook is encrypted with a password. Save a copy without one.');
    }
    throw damaged(messageOf(error));
  }
  return book.SheetNames.flatMap((name) => {
    const sheet = book.Sheets[name];
    if (!sheet) throw damaged(`the sheet "${name}" cannot be read`);
    return sheet['!type'] === 'chart' ? [] : gridOf(name, sheet, book, library.SSF as Formats);
  });
}

export function damaged(cause: string): Unreadable {
  return new Unreadable(`The workbook is damaged (${cause}). Download or save it again.`);
}

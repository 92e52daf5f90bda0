import type { Cell } from '@waggle/contracts';
import { identifier, shortName } from '../tables/names.js';
import { openNotes, readingOf, sampleOf } from '../tables/table.js';
import type { Column, Note, NoteKind, Table } from '../tables/table.js';

const MAX_NOTES = 12;
const SAMPLE_COLUMNS = 30;
/** What a file's profile has room for. `DESCRIBE` gives the whole of one table. */
const SHORT = { tables: 8, columns: 40, names: 100 };

type Shown = Required<Omit<Note, 'kind' | 'line'>>;

const WORDING: Record<NoteKind, (note: Shown) => string> = {
  ABOVE_HEADER: (n) => `Rows above the header were set aside: ${n.count}, such as ${n.example}.`,
  NO_HEADER: () => 'No header was found, so the first row is data and the columns are numbered.',
  REPEATED_HEADER: (n) => `Rows that repeat the header were set aside: ${n.count}.`,
  TOTAL_ROW: (n) => `Rows of totals were set aside: ${n.count}, such as ${n.example}.`,
  TOTAL_KEPT: (n) =>
    `Rows that look like totals but do not add up were kept, and count in sums: ${n.count}, such as ${n.example}.`,
  REMARK: (n) => `Rows of remarks were set aside: ${n.count}, such as ${n.example}.`,
  SHORT_ROW: (n) => `Rows with too few cells end in NULL: ${n.count}, such as ${n.example}.`,
  LONG_ROW: (n) =>
    `Rows with too many cells fill extra columns, and may be shifted: ${n.count}, such as ${n.example}.`,
  BAD_LINE: (n) =>
    `Lines that are no JSON record were set aside: ${n.count}, such as ${n.example}.`,
  HIDDEN_SHEET: () => 'This sheet is hidden in the workbook.',
  UNSAVED_FORMULA: (n) =>
    `Rows with a formula whose value was not saved have NULL there: ${n.count}.`,
  EMPTY_MARK: (n) => `In ${n.column}, marks such as ${n.example} are NULL: ${n.count}.`,
  RESPELLED: (n) => `In ${n.column}, ${n.example} is read as ${n.readAs}.`,
  STRAY_TEXT: (n) =>
    `${n.column} is text because of values such as ${n.example}: ${n.count}. TRY_CAST(${n.column} AS ${n.readAs}) reads the rest.`,
  MIXED_UNITS: (n) => `${n.column} is text because it mixes units: ${n.example}.`,
  AMBIGUOUS_DATE: (n) =>
    `In ${n.column}, day and month are ambiguous, as in ${n.example}. It is text until the user settles which comes first, on the file's page.`,
  AMBIGUOUS_NUMBER: (n) =>
    `In ${n.column}, the decimal mark is ambiguous: ${n.example} is read as ${n.readAs}. The user can settle it on the file's page.`,
};

export function noteText({ kind, count, column = '', example = '', readAs = '' }: Note): string {
  const shown = { count, readAs, column: identifier(column), example: JSON.stringify(example) };
  return WORDING[kind](shown);
}

/** One line for a row, in which text cannot pass for a number or for another cell. */
export function rowText(cells: Cell[]): string {
  return JSON.stringify(cells);
}

function limited(lines: string[], most: number, noun: string): string[] {
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most), `(and ${lines.length - most} more ${noun})`];
}

function columnLine(column: Column): string {
  const { type, empties, min, max } = readingOf(column);
  const facts = [
    `- ${identifier(column.name)} ${type}`,
    min !== null && type !== 'BOOLEAN' && `${min} to ${max}`,
    empties > 0 && `${empties} empty`,
  ];
  return facts.filter(Boolean).join(', ');
}

function heading(name: string, { rowCount, columns }: Table): string {
  return `Table ${identifier(name)}: ${rowCount} rows, ${columns.length} columns`;
}

export function noteLines(notes: Note[]): string[] {
  const weight = ({ kind }: Note) => Number(kind === 'RESPELLED' || kind === 'EMPTY_MARK');
  const lines = notes
    .toSorted((one, other) => weight(one) - weight(other))
    .map((note) => `Note: ${noteText(note)}`);
  return limited(lines, MAX_NOTES, 'notes');
}

export function describeTable(name: string, table: Table, maxColumns = Infinity): string {
  const sample = sampleOf(table).map((row) => rowText(row.slice(0, SAMPLE_COLUMNS)));
  return [
    heading(name, table),
    ...limited(table.columns.map(columnLine), maxColumns, 'columns: use DESCRIBE'),
    ...(sample.length > 0 ? ['First rows:', ...sample] : []),
    ...noteLines(openNotes(table)),
  ].join('\n');
}

/** Its name, and the names and types of its columns. */
export function tableLine(name: string, table: Table): string {
  const columns = table.columns.map((each) => `${identifier(each.name)} ${readingOf(each).type}`);
  return `${heading(name, table)}: ${limited(columns, SHORT.columns, 'columns').join(', ')}`;
}

export function describeTables(fileName: string, tables: Table[]): string[] {
  const described = tables.map((table, at) => {
    const name = shortName(fileName, table);
    return at < SHORT.tables ? describeTable(name, table, SHORT.columns) : heading(name, table);
  });
  return limited(described, SHORT.names, 'tables: use SHOW TABLES');
}

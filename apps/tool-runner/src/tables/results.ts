import {
  ChartBlock,
  checked,
  MAX_BLOCK_COLUMNS,
  MAX_CHART_ROWS,
  MAX_TABLE_ROWS,
  WaggleError,
  type Block,
  type Excerpt,
} from '@waggle/contracts';
import { noteLines, openNotes, rowText } from '@waggle/knowledge';
import type { NoteKind, OpenTable, QueryOutcome } from '@waggle/knowledge';

const MAX_RESULT_CHARS = 20_000;
const MAX_LABEL_CHARS = 500;
/** What can make a right query give a wrong answer. */
const CAVEATS: NoteKind[] = [
  'AMBIGUOUS_DATE',
  'AMBIGUOUS_NUMBER',
  'STRAY_TEXT',
  'MIXED_UNITS',
  'TOTAL_KEPT',
  'LONG_ROW',
  'BAD_LINE',
  'UNSAVED_FORMULA',
];

export function fileIdsOf(tables: OpenTable[]): string[] {
  return [...new Set(tables.flatMap(({ fileId }) => fileId ?? []))];
}

/** Text that goes when any of these tables' files does. */
export function excerptFrom(tables: OpenTable[], text: string): Excerpt {
  const title = [...new Set(tables.map(({ fileName }) => fileName))].join(', ') || 'Query';
  return { title, text, fileIds: fileIdsOf(tables) };
}

/** The query, its first rows, and the notes on the columns that it may have read. */
export function resultText(sql: string, outcome: QueryOutcome, maxRows: number) {
  let room = MAX_RESULT_CHARS;
  const lines = outcome.rows
    .slice(0, maxRows)
    .map(rowText)
    .filter((line) => (room -= line.length) >= 0);
  const query = sql.toLowerCase();
  const isRead = (column = '') =>
    query.includes(column.toLowerCase()) || outcome.columns.includes(column);
  const notes = outcome.used
    .flatMap(({ table }) => openNotes(table))
    .filter(({ kind, column }) => CAVEATS.includes(kind) && isRead(column));
  const rest = outcome.rowCount - lines.length;
  const text = [
    sql.trim(),
    '',
    rowText(outcome.columns),
    ...lines,
    ...(rest > 0 ? [`(and ${rest} more rows)`] : []),
    ...noteLines(notes),
  ];
  return { text: text.join('\n'), shownRows: lines.length };
}

function labels({ columns }: QueryOutcome): string[] {
  if (columns.length <= MAX_BLOCK_COLUMNS)
    return columns.map((name) => name.slice(0, MAX_LABEL_CHARS));
  const fault = `At most ${MAX_BLOCK_COLUMNS} columns can be shown. Make a download instead.`;
  throw new WaggleError('BAD_USER_INPUT', fault);
}

export function tableBlock(outcome: QueryOutcome, title?: string): Block {
  const rows = outcome.rows.slice(0, MAX_TABLE_ROWS);
  const totalRows = Math.min(outcome.rowCount, 2 ** 31 - 1);
  return { type: 'table', title, columns: labels(outcome), rows, totalRows };
}

/** The first column runs along x, those of numbers are drawn, and another one splits the series. */
export function chartBlock(outcome: QueryOutcome, kind: string, title?: string): Block {
  const columns = labels(outcome);
  const isNumber = (at: number) => /INT|DECIMAL|DOUBLE|FLOAT/.test(outcome.types[at] ?? '');
  const y = columns.filter((_, at) => at > 0 && isNumber(at));
  const series = columns.find((_, at) => at > 0 && !isNumber(at));
  if (y.length === 0 || outcome.rowCount > Math.min(outcome.rows.length, MAX_CHART_ROWS)) {
    const fault = `A chart needs x as its first column, then numbers, in at most ${MAX_CHART_ROWS} rows.`;
    throw new WaggleError('BAD_USER_INPUT', fault);
  }
  const rows = outcome.rows.map((row) =>
    row.map((cell, at) =>
      at > 0 && isNumber(at) && typeof cell === 'string' ? drawn(cell) : cell,
    ),
  );
  return checked(ChartBlock, {
    type: 'chart',
    kind,
    title,
    columns,
    rows,
    x: columns[0],
    y,
    series,
  });
}

function drawn(digits: string): number | null {
  return Number.isFinite(Number(digits)) ? Number(digits) : null;
}

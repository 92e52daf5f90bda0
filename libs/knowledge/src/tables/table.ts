import type { Cell } from '@waggle/contracts';

/** The ways in which a column that can be read in two ways can be settled. */
export type Choice = 'DAY_FIRST' | 'MONTH_FIRST' | 'DECIMAL_POINT' | 'DECIMAL_COMMA';

export const NOTE_KINDS = [
  'ABOVE_HEADER',
  'NO_HEADER',
  'REPEATED_HEADER',
  'TOTAL_ROW',
  'TOTAL_KEPT',
  'REMARK',
  'SHORT_ROW',
  'LONG_ROW',
  'BAD_LINE',
  'HIDDEN_SHEET',
  'UNSAVED_FORMULA',
  'EMPTY_MARK',
  'RESPELLED',
  'STRAY_TEXT',
  'MIXED_UNITS',
  'AMBIGUOUS_DATE',
  'AMBIGUOUS_NUMBER',
] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

/** Something that was set aside, changed or left open. `line` and `example` are of its first case. */
export interface Note {
  kind: NoteKind;
  count: number;
  column?: string;
  line?: number;
  example?: string;
  /** What the example became, or the type that a text column can be cast to. */
  readAs?: string;
}

/** One way to read a column. `key` names it in the table's Parquet file. */
export interface Reading {
  key: string;
  choice?: Choice;
  type: string;
  /** What the column's ambiguous example becomes. */
  example?: string;
  empties: number;
  min: Cell;
  max: Cell;
  sample: Cell[];
}

/** The first reading holds until a person settles on another. */
export interface Column {
  name: string;
  readings: [Reading, ...Reading[]];
  settled?: Choice;
}

export interface Table {
  /** Tells it from the other tables of its file. Missing if there are none. */
  sheet?: string;
  rowCount: number;
  columns: Column[];
  notes: Note[];
}

export function readingOf({ readings, settled }: Column): Reading {
  return readings.find(({ choice }) => choice === settled) ?? readings[0];
}

export function sampleOf({ columns }: Table): Cell[][] {
  const samples = columns.map((column) => readingOf(column).sample);
  return (samples[0] ?? []).map((_, row) => samples.map((sample) => sample[row] ?? null));
}

export function isAmbiguity({ kind }: Note): boolean {
  return kind === 'AMBIGUOUS_DATE' || kind === 'AMBIGUOUS_NUMBER';
}

/** Without those on columns that have been settled. */
export function openNotes({ notes, columns }: Table): Note[] {
  const settled = new Set(columns.filter((column) => column.settled).map(({ name }) => name));
  return notes.filter((note) => !isAmbiguity(note) || !settled.has(note.column ?? ''));
}

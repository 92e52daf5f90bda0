import type { Note, NoteKind } from '../table.js';

/** Text is trimmed, and empty for no value. A number is one that the file itself typed as such. */
export type RawCell = string | number;

export interface Row {
  cells: RawCell[];
  /** Counts from 1, as a spreadsheet does. */
  line: number;
  /** Where it starts in a delimited text. */
  start?: number;
}

/** The start of a row in a delimited text. */
export interface Place {
  at: number;
  line: number;
}

/** Cells as a file holds them, before anything is known of headers and types. */
export interface Grid {
  name?: string;
  /**
   * From the top at each call. A delimited grid starts at `place` and keeps it at the next row,
   * so that the caller can skip rows by moving it.
   */
  rows(place?: Place): Iterable<Row>;
  /** Given by a format that names its fields. Every row is then data. */
  header?: string[];
  /** The text that the rows were split from. */
  delimited?: { text: string; delimiter: string; top: Place };
  notes?: Note[];
}

const EXAMPLE_CHARS = 120;

export function filledCount({ cells }: Row): number {
  let count = 0;
  for (const cell of cells) if (cell !== '') count++;
  return count;
}

export function isFilled(cell: RawCell | undefined): cell is RawCell {
  return cell !== undefined && cell !== '';
}

export function exampleOf(...cells: RawCell[]): string {
  return cells.filter(isFilled).join(' | ').slice(0, EXAMPLE_CHARS);
}

/** Counts the rows of each kind, and keeps the first as the example. */
export class RowNotes {
  private readonly byKind = new Map<NoteKind, Note>();

  add(kind: NoteKind, { line, cells }: Row): void {
    const note = this.byKind.get(kind);
    if (note) note.count++;
    else this.byKind.set(kind, { kind, count: 1, line, example: exampleOf(...cells) });
  }

  list(): Note[] {
    return [...this.byKind.values()];
  }
}

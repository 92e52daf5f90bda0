import { parseJson } from '../../provider/json.js';

export interface KnownColumn {
  name: string;
  type: string;
  /** SQL for its numbers, if it holds any. */
  number?: string;
  /** Its range and empties, as the profile words them. */
  facts: string;
}

export interface KnownTable {
  /** As a query names it, in quotes. */
  sql: string;
  name: string;
  rowCount: number;
  columns: KnownColumn[];
  notes: string[];
}

const NAME = '"(?:[^"]|"")*"';
const HEADING = new RegExp(`^Table (${NAME}): (\\d+) rows, `);
const COLUMN = new RegExp(`^- (${NAME}) (\\S+?)(?:, (.*))?$`);
const NOTE = 'Note: ';

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function unquoted(sql: string): string {
  return sql.slice(1, -1).replaceAll('""', '"');
}

export function notesIn(text: string): string[] {
  const lines = text.split('\n').filter((line) => line.startsWith(NOTE));
  return lines.map((line) => line.slice(NOTE.length));
}

function numberIn(sql: string, type: string, notes: string[]): string | undefined {
  if (/^(?:BIGINT|DECIMAL|DOUBLE)/.test(type)) return sql;
  const hint = notes.find((note) => note.startsWith(`${sql} is text because of`));
  const cast = hint && / AS (BIGINT|DOUBLE|DECIMAL\(\d+,\d+\))\) reads the rest\.$/.exec(hint)?.[1];
  return cast ? `TRY_CAST(${sql} AS ${cast})` : undefined;
}

/** The tables of a file's profile, or of what `DESCRIBE` and `SHOW TABLES` gave. */
export function readProfile(profile = ''): KnownTable[] {
  return profile.split('\n\n').flatMap((text) => {
    const [, sql, rowCount] = HEADING.exec(text) ?? [];
    if (!sql) return [];
    const notes = notesIn(text);
    const columns = text.split('\n').flatMap((line) => {
      const [, name, type = '', facts = ''] = COLUMN.exec(line) ?? [];
      return name ? { name: unquoted(name), type, facts, number: numberIn(name, type, notes) } : [];
    });
    return { sql, name: unquoted(sql), rowCount: Number(rowCount), columns, notes };
  });
}

/** The header and rows of a query's result, whose source starts with its SQL. */
export function readResult(text: string, sql: string): string[][] {
  return text
    .slice(sql.length)
    .split('\n')
    .map(parseJson)
    .filter((row) => Array.isArray(row))
    .map((row: (string | number | null)[]) => row.map((cell) => String(cell ?? '')));
}

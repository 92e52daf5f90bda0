import { join } from 'node:path';
import type { Table } from './table.js';

export const TABLE_FILE = /\.(?:csv|tsv|tab|xls[xm]?|json|jsonl|ndjson|fasta|fa|fna|faa)$/i;

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function slug(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('_') ?? 'data';
}

/** `sales` for sales.csv, and `sales_q1` for the sheet Q1 of sales.xlsx. A path is part of it. */
export function shortName(fileName: string, { sheet }: Pick<Table, 'sheet'>): string {
  const stem = fileName.replace(/(?<=.)\.\w+$/, '');
  const name = sheet === undefined ? slug(stem) : `${slug(stem)}_${slug(sheet)}`;
  return name.replace(/^(?=\d)/, 't_');
}

/** Unlike the short name, it cannot be that of another file's table too. */
export function fullName(fileName: string, { sheet }: Pick<Table, 'sheet'>): string {
  return sheet === undefined ? fileName : `${fileName}#${sheet}`;
}

/** Numbers each name that `keyOf` cannot tell from an earlier one. */
export function distinctNames(names: string[], keyOf: (name: string) => string): string[] {
  const given = new Set(names.map(keyOf));
  const copies = new Map<string, number>();
  return names.map((name) => {
    const key = keyOf(name);
    let copy = (copies.get(key) ?? 0) + 1;
    while (copy > 1 && given.has(keyOf(`${name}_${copy}`))) copy++;
    copies.set(key, copy);
    return copy > 1 ? `${name}_${copy}` : name;
  });
}

/** The Parquet file of the table at this place among its file's tables. */
export function tablePath(folder: string, position: number): string {
  return join(folder, `${position}.parquet`);
}

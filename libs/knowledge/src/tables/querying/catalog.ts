import { basename } from 'node:path/posix';
import { WaggleError } from '@waggle/contracts';
import { fullName, identifier, shortName } from '../names.js';
import type { Table } from '../table.js';

/** A table that someone may query. */
export interface OpenTable {
  /** Its file's name, or its path in the workspace folder. */
  fileName: string;
  /** Missing for a file of the workspace folder. */
  fileId?: string;
  table: Table;
  /** Gives its Parquet file on local disk. */
  locate(): Promise<string>;
}

/** Finds the table that a query means by a name. */
export type Catalog = (name: string) => Promise<OpenTable | undefined>;

const same = (one: string, other: string) => one.toLowerCase() === other.normalize().toLowerCase();

/** By its short name, its full name, or its file's or sheet's. A name that fits several is refused. */
export function findTable(tables: OpenTable[], name: string): OpenTable | undefined {
  const tests: ((table: OpenTable) => boolean)[] = [
    ({ fileName, table }) => fullName(fileName, table) === name,
    ({ fileName, table }) => same(shortName(fileName, table), name),
    ({ fileName, table }) => same(fullName(fileName, table), name) || same(fileName, name),
    ({ fileName, table }) => same(shortName(basename(fileName), table), name),
    ({ table }) => same(table.sheet ?? '', name),
  ];
  const found = tests.map((test) => tables.filter(test)).find(({ length }) => length > 0) ?? [];
  if (found.length < 2) return found[0];
  const names = found.map(({ fileName, table }) => identifier(fullName(fileName, table)));
  throw new WaggleError(
    'BAD_USER_INPUT',
    `${identifier(name)} names several tables. Use one of ${names.join(', ')}.`,
  );
}

/** The name to tell of: the short one, unless another table has it too. */
export function nameAmong(tables: OpenTable[], { fileName, table }: OpenTable): string {
  const name = shortName(fileName, table);
  const holders = tables.filter((each) => shortName(each.fileName, each.table) === name);
  return holders.length === 1 && holders[0]?.table === table ? name : fullName(fileName, table);
}

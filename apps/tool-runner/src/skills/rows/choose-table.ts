import { fullName, identifier, LIBRARY, TABLE_FILE, type OpenTable } from '@waggle/knowledge';
import { isFault, refusal, type RowField } from '@waggle/skills';
import type { Reach } from '../../tables/scope-queries.js';
import { someOf } from '../../tools/wording.js';
import { shapeOf } from './shape.js';

const MAX_PATHS = 5;

function fits(field: RowField, { table }: OpenTable): boolean {
  try {
    shapeOf(field, { columns: table.columns.map(({ name }) => name), types: [] });
    return true;
  } catch (error) {
    if (!isFault(error)) throw error;
    return false;
  }
}

/** The longest name first, so that "old sales.csv" does not also name sales.csv. */
function namedIn(message: string, uploads: OpenTable[]) {
  const names = [...new Set(uploads.map(({ fileName }) => fileName))];
  const named = new Set<string>();
  let rest = message;
  for (const name of names.sort((one, other) => other.length - one.length)) {
    const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const without = rest.replace(new RegExp(`(?<![\\w./-])${escaped}(?!\\w)`, 'gi'), ' ');
    if (without !== rest) named.add(name);
    rest = without;
  }
  return { tables: uploads.filter(({ fileName }) => named.has(fileName)), rest };
}

/**
 * For a skill that is given only a message: of the tables that it names, or else of the
 * conversation's, the one that has the field's columns. Of several, none is guessed.
 */
export async function chooseTable(
  field: RowField,
  message: string,
  reach: Reach,
  isOptional: boolean,
): Promise<string | undefined> {
  const { tables, rest } = namedIn(message, reach.uploads);
  const words = rest.split(/[^\p{L}\p{N}_./-]+|\.(?!\w)/u);
  for (const path of words.filter((word) => TABLE_FILE.test(word)).slice(0, MAX_PATHS)) {
    const found = await reach.find(path);
    if (!found) throw refusal(`There is no table ${identifier(path)}.`);
    tables.push(found);
  }
  const own = reach.uploads.filter(({ fileName }) => !fileName.startsWith(LIBRARY));
  const candidates = tables.length > 0 ? tables : own;
  const fitting = candidates.filter((open) => fits(field, open));
  const chosen = fitting.length > 0 || isOptional ? fitting : candidates;
  const names = [...new Set(chosen.map(({ fileName, table }) => fullName(fileName, table)))];
  if (names.length < 2) return names[0];
  throw refusal(
    `It could come from ${someOf(names.map(identifier))}. Name one table, or ask the user which.`,
  );
}

import { messageOf } from '@waggle/contracts';
import { RowNotes, type Grid, type RawCell } from '../../tables/reading/grid.js';
import { Unreadable } from '../format.js';

type Fields = Record<string, unknown>;

/** Deeper objects stay JSON text in their cell. */
const MAX_DEPTH = 4;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const LONG_NUMBER = new RegExp(String.raw`${STRING}|(-?\d[\d.]{15,}(?:[eE][-+]?\d+)?)`, 'g');
const NOT_JSON = new RegExp(
  String.raw`(${STRING})|//.*|/\*[^]*?\*/|,(?=\s*[\]}])|(NaN|-?Infinity)`,
  'g',
);

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Keeps the digits that a double would lose, and allows comments, last commas and NaN. */
function parse(text: string): unknown {
  const exact = (json: string) =>
    json.replace(LONG_NUMBER, (all, number?: string) =>
      number && String(Number(number)) !== number ? `"${number}"` : all,
    );
  const read = (json: string): unknown => JSON.parse(/\d[\d.]{15}/.test(json) ? exact(json) : json);
  try {
    return read(text);
  } catch {
    return read(
      text.replace(
        NOT_JSON,
        (_, string?: string, word?: string) => string ?? (word ? `"${word}"` : ''),
      ),
    );
  }
}

function cellOf(value: unknown): RawCell {
  if (typeof value === 'number') return value;
  if (typeof value === 'string') return value.trim();
  return value === null || value === undefined ? '' : JSON.stringify(value);
}

/** Nested objects become columns such as `address.city`. */
function recordGrid(records: Iterable<[unknown, number]>, name?: string): Grid {
  const places = new Map<string, number>();
  const parents = new Set<string>();
  const rows = Array.from(records, ([record, line]) => {
    const cells: RawCell[] = [];
    const add = (fields: Fields, prefix: string, depth: number) => {
      for (const [key, value] of Object.entries(fields)) {
        const path = prefix + key;
        if (isFields(value) && depth < MAX_DEPTH) {
          parents.add(path);
          add(value, `${path}.`, depth + 1);
          continue;
        }
        const at = places.get(path) ?? places.size;
        places.set(path, at);
        while (cells.length < at) cells.push('');
        cells[at] = cellOf(value);
      }
    };
    add(isFields(record) ? record : { value: record }, '', 1);
    return { cells, line };
  });
  // A null in place of an object makes no column of its own.
  const isUnused = (at: number) => rows.every(({ cells }) => (cells[at] ?? '') === '');
  const header = [...places].map(([path, at]) => (parents.has(path) && isUnused(at) ? '' : path));
  return { name, header, rows: () => rows };
}

function numbered(items: unknown[]): [unknown, number][] {
  return items.map((item, at) => [item, at + 1]);
}

function listGrid(lists: unknown[][], name?: string, header?: string[]): Grid {
  const rows = lists.map((list, at) => ({ cells: list.map(cellOf), line: at + 1 }));
  return { name, header, rows: () => rows };
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isFlatList = (value: unknown): value is unknown[] =>
  isList(value) && value.every((item) => typeof item !== 'object' || item === null);

function gridsIn(value: unknown, path: string[]): Grid[] {
  const name = path.join('.') || undefined;
  if (isList(value)) {
    if (value.length > 0 && value.every(isFlatList)) return [listGrid(value, name)];
    const records = value.filter((item) => item !== null);
    return records.some(isFields) ? [recordGrid(numbered(records), name)] : [];
  }
  if (!isFields(value) || path.length >= MAX_DEPTH) return [];

  const lists = value.data ?? value.rows;
  if (isFlatList(value.columns) && isList(lists) && lists.every(isList)) {
    return [listGrid(lists, name, value.columns.map(String))];
  }
  const [keys, parts] = [Object.keys(value), Object.values(value)];
  if (parts.length > 1 && parts.every(isFlatList)) {
    const [first = []] = parts;
    if (first.length < 2 || parts.some(({ length }) => length !== first.length)) return [];
    const rows = first.map((_, at) => parts.map((column) => column[at]));
    return [listGrid(rows, name, keys)];
  }
  if (parts.length > 1 && parts.every(isFields)) {
    const shapes = new Set(parts.map((part) => Object.keys(part).sort().join()));
    const isFlat = parts.every((part) => isFlatList(Object.values(part)));
    if (shapes.size === 1 && isFlat) return [keyedGrid(keys, parts, name)];
  }
  return keys.flatMap((key) => gridsIn(value[key], [...path, key]));
}

/** Records under their keys, or columns whose cells are under the numbers of their rows. */
function keyedGrid(keys: string[], parts: Fields[], name?: string): Grid {
  const inner = Object.keys(parts[0] ?? {});
  if (inner.every((key, at) => key === String(at))) {
    const rows = inner.map((key) => parts.map((part) => part[key]));
    return listGrid(rows, name, keys);
  }
  const label = inner.includes('key') ? '_key' : 'key';
  return recordGrid(numbered(parts.map((part, at) => ({ [label]: keys[at], ...part }))), name);
}

/** Nothing, unless most lines hold a value each. */
function lineGrid(text: string): Grid | undefined {
  const notes = new RowNotes();
  let balance = 0;
  function* records(): Generator<[unknown, number]> {
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      if (balance < -100) return;
      if (!line.trim() || /^\s*(?:#|\/\/)/.test(line)) continue;
      try {
        const record = parse(line);
        if (typeof record !== 'object') throw new Error('It is no record.');
        balance++;
        yield [record, index + 1];
      } catch {
        balance--;
        notes.add('BAD_LINE', { cells: [line], line: index + 1 });
      }
    }
  }
  const grid = recordGrid(records());
  return balance > 0 ? { ...grid, notes: notes.list() } : undefined;
}

/** None for JSON that holds no list of records. */
export function jsonGrids(text: string, isLines: boolean): Grid[] {
  let value: unknown;
  try {
    value = parse(text);
  } catch (error) {
    // A list with a record on each line is not JSON Lines that have lost their end.
    const grid = /^\s*\[\s*(?:\{|$)/.test(text) ? undefined : lineGrid(text);
    if (grid) return [grid];
    throw new Unreadable(`The JSON is damaged (${messageOf(error)}). Mend it, or export it again.`);
  }
  return gridsIn(isLines && isFields(value) ? [value] : value, []);
}

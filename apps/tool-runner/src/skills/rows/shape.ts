import type { Cell } from '@waggle/contracts';
import { identifier } from '@waggle/knowledge';
import { refusal, type RowField, type Types } from '@waggle/skills';

/** The columns of a table or a result, with their SQL types. */
export interface Heading {
  columns: string[];
  types: string[];
}

interface ShapedColumn {
  name: string;
  sql: string;
  /** The query gives it as JSON text. */
  isJson: boolean;
  /** An empty cell is left out of its row, where the schema has no null for it. */
  omitsNull: boolean;
}

/** How the columns at hand become those that a field asks for. */
export interface Shape {
  field: RowField;
  columns: ShapedColumn[];
  isUnchanged: boolean;
}

const NESTED = /\]$|^(?:STRUCT|MAP)\(|^JSON$/;
const NUMBER_OR_TRUTH = /^(?:\w*INT(?:EGER)?|DECIMAL.*|DOUBLE|FLOAT|BOOLEAN)$/;
/** One with more digits comes out of a query as text. */
const LONG_DECIMAL = /^DECIMAL\((?:1[6-9]|[23]\d),/;

function loosely(name = ''): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

function expression(column: string, type: string, wanted: Types): string {
  const name = identifier(column);
  if (NESTED.test(type)) return `to_json(${name})`;
  const onlyText =
    wanted.has('string') && ['number', 'integer', 'boolean'].every((each) => !wanted.has(each));
  if (onlyText && NUMBER_OR_TRUTH.test(type)) return `${name}::VARCHAR`;
  return wanted.has('number') && LONG_DECIMAL.test(type) ? `${name}::DOUBLE` : name;
}

/** The name in the schema of each column that has one: its own, or else one spelled much like it. */
function matched({ columns: wanted }: RowField, columns: string[]) {
  const exact = wanted.filter(({ name }) => columns.includes(name));
  const found = new Map(exact.map((column) => [column.name, column]));
  for (const column of wanted.filter((each) => !exact.includes(each))) {
    const names = [column.name, column.title ?? column.name].map(loosely);
    const [only, ...more] = columns.filter(
      (each) => !found.has(each) && names.includes(loosely(each)),
    );
    if (only === undefined) continue;
    if (more.length > 0) {
      const all = [only, ...more].map(identifier).join(', ');
      throw refusal(
        `${all} could each be ${identifier(column.name)}. Select one AS ${identifier(column.name)}.`,
      );
    }
    found.set(only, column);
  }
  return found;
}

/** Throws if a column is missing. */
export function shapeOf(field: RowField, { columns, types }: Heading): Shape {
  const found = matched(field, columns);
  const had = new Set(found.values());
  const missing = field.columns.filter((each) => each.required && !had.has(each));
  const given = columns.slice(0, 40).map(identifier).join(', ');
  if (missing.length > 0 || (!field.others && found.size === 0)) {
    const names = (missing.length > 0 ? missing : field.columns).map(({ name }) =>
      identifier(name),
    );
    const example = names.map((name) => `… AS ${name}`).join(', ');
    throw refusal(
      `There is no column ${names.join(', ')} among ${given}. Give a SELECT with ${example}.`,
    );
  }
  if (field.form === 'number' && columns.length > 1) {
    throw refusal(`It takes one column. Give a SELECT of one of ${given}.`);
  }

  const shaped = columns.flatMap((column, at) => {
    const { name = column, types: wanted = field.others, required } = found.get(column) ?? {};
    if (!wanted) return [];
    const type = types[at] ?? '';
    const value = expression(column, type, wanted);
    const isKept = name === column && value === identifier(column);
    return {
      name,
      sql: isKept ? value : `${value} AS ${identifier(name)}`,
      isJson: NESTED.test(type),
      omitsNull: !required && wanted.size > 0 && !wanted.has('null'),
      isKept,
    };
  });
  const isUnchanged = shaped.length === columns.length && shaped.every(({ isKept }) => isKept);
  return { field, columns: shaped, isUnchanged };
}

/** What is no JSON, such as a list that holds NaN, stays text, and so fails the check by its row. */
export function parsed(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch {
    return cell;
  }
}

export function rowOf({ field, columns }: Shape, cells: Cell[]): unknown {
  const values = cells.map((cell, at) =>
    typeof cell === 'string' && columns[at]?.isJson ? parsed(cell) : cell,
  );
  if (field.form !== 'object') return field.form === 'list' ? values : values[0];
  return Object.fromEntries(
    columns
      .map(({ name }, at) => [name, values[at]] as const)
      .filter(([, value], at) => value !== null || !columns[at]?.omitsNull),
  );
}

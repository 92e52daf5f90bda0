import { isJsonObject, type JsonObject } from './json.js';

/** The JSON types that a value may have. Empty if the schema does not say. */
export type Types = ReadonlySet<string>;

export interface RowColumn {
  name: string;
  title?: string;
  types: Types;
  required: boolean;
}

/** A field of a skill's input that a query can fill. */
export interface RowField {
  name: string;
  /** What each row becomes. */
  form: 'object' | 'list' | 'number';
  columns: RowColumn[];
  /** Of the columns that the schema does not name. Missing if it forbids them. */
  others?: Types;
}

/** Ends a circle of references. */
const MAX_DEPTH = 4;

function referredTo(root: JsonObject, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const steps = reference.slice(2).split('/');
  return steps.reduce<unknown>((at, step) => (isJsonObject(at) ? at[step] : undefined), root);
}

/** A schema, and those that it refers to or is combined from. */
function partsOf(root: JsonObject, schema: unknown, depth = 0): JsonObject[] {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return [];
  const inner = [referredTo(root, schema.$ref), schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [schema, ...inner.flatMap((each) => partsOf(root, each, depth + 1))];
}

function typesOf(parts: JsonObject[]): Types {
  const listed = parts.flatMap((part): unknown[] => (Array.isArray(part.enum) ? part.enum : []));
  return new Set([
    ...parts.flatMap(({ type }) => [type].flat().filter((each) => typeof each === 'string')),
    ...listed.map((value) => (value === null ? 'null' : typeof value)),
  ]);
}

function propertiesOf(parts: JsonObject[]): [string, unknown][] {
  const all = parts.flatMap(({ properties }) =>
    isJsonObject(properties) ? Object.entries(properties) : [],
  );
  return [...new Map(all)];
}

function objectField(root: JsonObject, name: string, row: JsonObject[]): RowField {
  const required = row.flatMap((part) =>
    Array.isArray(part.required) ? part.required.map(String) : [],
  );
  const named = new Map([...required.map((each) => [each, {}] as const), ...propertiesOf(row)]);
  const columns = [...named].map(([column, schema]) => {
    const parts = partsOf(root, schema);
    const title = parts.map((part) => part.title).find((each) => typeof each === 'string');
    const hasDefault = parts.some((part) => part.default !== undefined);
    const isRequired = required.includes(column) && !hasDefault;
    return { name: column, title, types: typesOf(parts), required: isRequired };
  });
  const rest = row.map((part) => part.additionalProperties);
  const isClosed = rest.includes(false) && !row.some((part) => part.patternProperties);
  const others = typesOf(rest.flatMap((each) => partsOf(root, each)));
  return { name, form: 'object', columns, others: isClosed ? undefined : others };
}

/** The top-level fields that are lists of objects, of lists or of numbers. */
export function rowFieldsOf(root: JsonObject): RowField[] {
  return propertiesOf([root]).flatMap(([name, schema]): RowField | [] => {
    const list = partsOf(root, schema);
    if (!typesOf(list).has('array') || typesOf(list).has('string')) return [];
    const row = list.flatMap(({ items }) => partsOf(root, items));
    const types = typesOf(row);
    if (types.has('object') || propertiesOf(row).length > 0) return objectField(root, name, row);
    if (types.has('array')) {
      const others = typesOf(row.flatMap(({ items }) => partsOf(root, items)));
      return { name, form: 'list', columns: [], others };
    }
    const isNumber = types.has('number') || types.has('integer');
    return isNumber ? { name, form: 'number', columns: [], others: types } : [];
  });
}

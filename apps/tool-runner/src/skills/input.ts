import { badArguments, type SkillMessage } from '@waggle/contracts';
import { isJsonObject, refusal, type JsonObject, type RowField } from '@waggle/skills';
import type { Usable } from './catalog.js';
import { rowFieldsFor } from './rows/parameters.js';
import { parsed } from './rows/shape.js';
import type { Transformed, Wish } from './rows/transformer.js';

const GIVEN: string[] = ['message', 'history'] satisfies (keyof SkillMessage)[];

/** Checking a whole input may take its time limit once more for each so many rows. */
const ROWS_PER_CHECK = 20_000;

export interface Prepared {
  input: JsonObject;
  /** The fields that were filled from tables. */
  transformed: Transformed[];
}

type Fill = (field: RowField, wish: Wish) => Promise<Transformed | undefined>;

function requiredBy(schema?: JsonObject): string[] {
  return Array.isArray(schema?.required) ? schema.required.map(String) : [];
}

function propertyOf(schema: JsonObject | undefined, name: string): JsonObject | undefined {
  const property = isJsonObject(schema?.properties) ? schema.properties[name] : undefined;
  return isJsonObject(property) ? property : undefined;
}

/** The field that takes the message, if the schema has a name of its own for it. */
export function messageField(schema: JsonObject | undefined, rows: RowField[]): string | undefined {
  const filled = [...GIVEN, ...rows.map(({ name }) => name)];
  const needed = requiredBy(schema).filter(
    (name) => !filled.includes(name) && propertyOf(schema, name)?.default === undefined,
  );
  const [field, ...more] = needed;
  const { type = 'string' } = propertyOf(schema, field ?? '') ?? {};
  if (more.length === 0 && (type === 'string' || type === 'array')) return field;
  throw refusal(
    `argument_resolver: a message cannot fill ${needed.join(', ')}. Remove this line, and the model fills them.`,
  );
}

function fromMessage({ skill, tool }: Usable, given: JsonObject): JsonObject {
  const { message, history = [] } = given;
  const rows = rowFieldsFor(skill);
  const schema = skill.input?.json ?? tool?.listing.parameters;
  const isClosed = tool !== undefined || schema?.additionalProperties === false;
  const fields = Object.entries({ message, history });
  const input = Object.fromEntries(
    fields.filter(([name]) => !isClosed || propertyOf(schema, name)),
  );
  for (const { name } of rows) if (given[name] != null) input[name] = given[name];
  const field = messageField(schema, rows);
  if (field) input[field] = propertyOf(schema, field)?.type === 'array' ? [message] : message;
  return input;
}

/** Models write null for what they leave out. */
function withoutNulls({ skill }: Usable, given: JsonObject): JsonObject {
  const required = requiredBy(skill.input?.json);
  const fields = Object.entries(given);
  return Object.fromEntries(
    fields.filter(([name, value]) => value !== null || required.includes(name)),
  );
}

function wishFor(
  { skill }: Usable,
  name: string,
  value: unknown,
  message: unknown,
): Wish | undefined {
  if (typeof value === 'string') return { given: value };
  if (value != null || !skill.takesMessage || typeof message !== 'string') return undefined;
  return { message, required: requiredBy(skill.input?.json).includes(name) };
}

/**
 * The one place where a call's arguments become a skill's input: with rows in place of queries,
 * checked, and with its defaults.
 */
export async function prepareInput(
  usable: Usable,
  given: JsonObject,
  checkMs: number,
  fill: Fill,
): Promise<Prepared> {
  const { skill, listing } = usable;
  const input = skill.takesMessage ? fromMessage(usable, given) : withoutNulls(usable, given);
  const transformed: Transformed[] = [];
  if (skill.mode === 'instructions') return { input, transformed };

  for (const field of rowFieldsFor(skill)) {
    const written = input[field.name];
    // A form, and some models, give a list as JSON text.
    if (typeof written === 'string' && written.startsWith('[')) input[field.name] = parsed(written);
    const wish = wishFor(usable, field.name, input[field.name], given.message);
    const filled = wish && (await fill(field, wish));
    if (!filled) continue;
    input[field.name] = filled.rows;
    transformed.push(filled);
  }
  const count = transformed.reduce((sum, { rows }) => sum + rows.length, 0);
  const fault = await skill.input?.faultIn(
    input,
    Math.ceil(checkMs * (1 + count / ROWS_PER_CHECK)),
  );
  if (!fault) return { input, transformed };
  const counts = transformed.map(({ name, rows }) => `; the query for ${name} gave ${rows.length}`);
  const cause = fault + counts.join('');
  if (skill.takesMessage) throw refusal(`The skill cannot take this message (${cause}).`);
  throw badArguments(listing, `The arguments are wrong (${cause}).`);
}

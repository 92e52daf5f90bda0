import { badArguments, type SkillMessage } from '@waggle/contracts';
import { isJsonObject, refusal, type JsonObject } from '@waggle/skills';
import type { Usable } from './catalog.js';

const GIVEN: string[] = ['message', 'history'] satisfies (keyof SkillMessage)[];

function requiredBy(schema?: JsonObject): string[] {
  return Array.isArray(schema?.required) ? schema.required.map(String) : [];
}

function propertyOf(schema: JsonObject | undefined, name: string): JsonObject | undefined {
  const property = isJsonObject(schema?.properties) ? schema.properties[name] : undefined;
  return isJsonObject(property) ? property : undefined;
}

/** The field that takes the message, if the schema has a name of its own for it. */
export function messageField(schema?: JsonObject): string | undefined {
  const needed = requiredBy(schema).filter(
    (name) => !GIVEN.includes(name) && propertyOf(schema, name)?.default === undefined,
  );
  const [field, ...more] = needed;
  const { type = 'string' } = propertyOf(schema, field ?? '') ?? {};
  if (more.length === 0 && (type === 'string' || type === 'array')) return field;
  throw refusal(
    `argument_resolver: a message cannot fill ${needed.join(', ')}. Remove this line, and the model fills them.`,
  );
}

function fromMessage({ skill, tool }: Usable, { message, history = [] }: JsonObject): JsonObject {
  const schema = skill.input?.json ?? tool?.listing.parameters;
  const isClosed = tool !== undefined || schema?.additionalProperties === false;
  const fields = Object.entries({ message, history });
  const input = Object.fromEntries(
    fields.filter(([name]) => !isClosed || propertyOf(schema, name)),
  );
  const field = messageField(schema);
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

/** The one place where a call's arguments become a skill's input: checked, and with its defaults. */
export async function prepareInput(
  usable: Usable,
  given: JsonObject,
  checkMs: number,
): Promise<JsonObject> {
  const { skill, listing } = usable;
  const input = skill.takesMessage ? fromMessage(usable, given) : withoutNulls(usable, given);
  if (skill.mode === 'instructions') return input;
  const fault = await skill.input?.faultIn(input, checkMs);
  if (!fault) return input;
  if (skill.takesMessage) throw refusal(`The skill cannot take this message (${fault}).`);
  throw badArguments(listing, `The arguments are wrong (${fault}).`);
}

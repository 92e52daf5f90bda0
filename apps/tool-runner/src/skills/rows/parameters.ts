import { isJsonObject, type JsonObject, type RowField, type Skill } from '@waggle/skills';

const HOW =
  "A table's name, or a DuckDB SELECT that gives these rows. Never copy rows from a file.";

/** An approval binds to exact arguments, so a skill that calls a tool gets only what was written. */
export function rowFieldsFor({ mode, input }: Skill): RowField[] {
  return mode === 'deterministic' || mode === 'generated' ? (input?.rowFields ?? []) : [];
}

/** The fields that take rows as a model sees them: it can give a query in place of each. */
export function rowParameters(skill: Skill): JsonObject {
  const { properties } = skill.input?.json ?? {};
  const entries = rowFieldsFor(skill).map(({ name }) => {
    const property = isJsonObject(properties) && properties[name];
    const { description, title, ...list } = isJsonObject(property) ? property : {};
    return [
      name,
      { title, description, anyOf: [{ type: 'string', description: HOW }, list] },
    ] as const;
  });
  return Object.fromEntries(entries);
}

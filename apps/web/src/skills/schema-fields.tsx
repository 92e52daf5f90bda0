import { t } from 'i18next';
import { Field } from '../design/form.js';
import { SelectField } from '../design/select-field.js';

interface Property {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: Property;
}

/** The part of a JSON Schema that a form can show. */
export interface ObjectSchema {
  properties?: Record<string, Property>;
  required?: string[];
}

const NUMERIC = new Set<unknown>(['number', 'integer']);

function choicesOf(property: Property): unknown[] | undefined {
  return property.type === 'boolean' ? [true, false] : property.enum;
}

function isList({ type, items }: Property): boolean {
  return type === 'array' && (items?.type === 'string' || NUMERIC.has(items?.type));
}

function isNested(property: Property): boolean {
  return property.type === 'object' || (property.type === 'array' && !isList(property));
}

function valueOf(name: string, property: Property, typed: string): unknown {
  if (NUMERIC.has(property.type)) return Number(typed);
  if (isList(property)) {
    return typed.split(/[,，]/).map((item) => valueOf(name, property.items ?? {}, item.trim()));
  }
  if (!isNested(property)) return typed;
  try {
    return JSON.parse(typed);
  } catch {
    throw new Error(t('skills.notJson', { name }));
  }
}

/** What was entered in `SchemaFields`. An empty field is left out. */
export function readFields({ properties = {} }: ObjectSchema, form: FormData): object {
  const entries = Object.entries(properties).flatMap(([name, property]) => {
    const typed = form.get(name) as string | null;
    if (!typed) return [];
    const choices = choicesOf(property);
    return [[name, choices ? choices[Number(typed)] : valueOf(name, property, typed)] as const];
  });
  return Object.fromEntries(entries);
}

export function SchemaFields({ schema: { properties = {}, required } }: { schema: ObjectSchema }) {
  return Object.entries(properties).map(([name, property]) => {
    const form = isList(property)
      ? t('skills.listHint')
      : isNested(property) && t('skills.jsonHint');
    const hint = [property.description, form].filter(Boolean).join(' ') || undefined;
    const field = { name, label: name, hint, required: required?.includes(name) };
    const choices = choicesOf(property);
    if (!choices) {
      const type = NUMERIC.has(property.type) ? 'number' : 'text';
      return <Field key={name} type={type} step="any" {...field} />;
    }
    return (
      <SelectField key={name} {...field}>
        <option value="" />
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {typeof choice === 'string' ? choice : JSON.stringify(choice)}
          </option>
        ))}
      </SelectField>
    );
  });
}

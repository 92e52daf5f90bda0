import { z } from 'zod';
import { messageOf, WaggleError } from './errors.js';
import type { ToolSpec } from './tools.js';

type Given = Record<string, unknown>;
type Signature = Pick<ToolSpec, 'name' | 'parameters'>;

/** The JSON Schema that a model is given, without the parts that tell it nothing. */
export function parametersOf(input: z.ZodObject): ToolSpec['parameters'] {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return schema;
}

/** Tells a model how to mend its call. */
export function badArguments({ name, parameters }: Signature, fault: string): WaggleError {
  const remedy = `Call ${name} again with one JSON object that fits ${JSON.stringify(parameters)}`;
  return new WaggleError('BAD_USER_INPUT', `${fault} ${remedy}`);
}

/** No text means `{}`. */
export function readArguments(tool: Signature, text: string): Given {
  let given: unknown;
  try {
    given = JSON.parse(text.trim() || '{}') ?? {};
  } catch (error) {
    throw badArguments(tool, `The arguments are not valid JSON (${messageOf(error)}).`);
  }
  if (typeof given !== 'object' || Array.isArray(given)) {
    throw badArguments(tool, 'The arguments are not a JSON object.');
  }
  return given as Given;
}

/** Models write null for what they leave out. */
export function checkArguments<Input extends z.ZodObject>(
  tool: Signature,
  input: Input,
  given: Given,
): z.output<Input> {
  const fields = Object.entries(given).filter(([, value]) => value !== null);
  const result = input.safeParse(Object.fromEntries(fields));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw badArguments(tool, `The arguments are wrong (${faults.join('; ')}).`);
}

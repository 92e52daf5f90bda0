import { z } from 'zod';
import { messageOf, WaggleError } from './errors.js';

interface Signature<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  input: Input;
}

/** The JSON Schema that a model is given, without the parts that tell it nothing. */
export function parametersOf({ input }: Signature): Record<string, unknown> {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return schema;
}

/** Reads arguments as models write them: no text means `{}`, and null means left out. */
export function parseArguments<Input extends z.ZodObject>(
  tool: Signature<Input>,
  text: string,
): z.output<Input> {
  const refuse = (fault: string) =>
    new WaggleError(
      'BAD_USER_INPUT',
      `${fault} Call ${tool.name} again with one JSON object that fits ${JSON.stringify(parametersOf(tool))}`,
    );

  let given: unknown;
  try {
    given = JSON.parse(text.trim() || '{}') ?? {};
  } catch (error) {
    throw refuse(`The arguments are not valid JSON (${messageOf(error)}).`);
  }
  if (typeof given !== 'object' || Array.isArray(given)) {
    throw refuse('The arguments are not a JSON object.');
  }

  const fields = Object.entries(given as object).filter(([, value]) => value !== null);
  const result = tool.input.safeParse(Object.fromEntries(fields));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw refuse(`The arguments are wrong (${faults.join('; ')}).`);
}

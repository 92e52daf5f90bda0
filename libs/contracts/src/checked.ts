import type { z } from 'zod';
import { WaggleError } from './errors.js';

/** What a person entered, as the schema reads it. Otherwise it throws, naming each wrong field. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 10)
    .map(({ path, message }) =>
      path.length > 0 ? `${path.join('.')}: ${message}.` : `${message}.`,
    );
  throw new WaggleError('BAD_USER_INPUT', faults.join(' '));
}

import { jsonrepair } from 'jsonrepair';
import type { z } from 'zod';

const TOKEN = /"(?:[^"\\\n]|\\.)*"|[[\]{}]/g;

/** Each outermost pair of brackets, and last whatever is still open at the end. */
function* bracketed(text: string): Generator<string> {
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{' || token === '[') {
      if (depth++ === 0) start = index;
    } else if ((token === '}' || token === ']') && depth > 0 && --depth === 0) {
      yield text.slice(start, index + 1);
    }
  }
  if (depth > 0) yield text.slice(start).replace(/```\s*$/, '');
}

function parsed(json: string): unknown[] {
  try {
    return [JSON.parse(jsonrepair(json))];
  } catch {
    return [];
  }
}

/**
 * The JSON objects and arrays in a model's reply, in order. Prose and code fences may surround
 * them, and they may have comments, single quotes or trailing commas, or be cut off.
 */
export function jsonValuesIn(reply: string): unknown[] {
  return [...bracketed(reply)].flatMap(parsed);
}

/** The last value in a reply that fits the schema, or else what to tell the model. */
export function readJson<Value>(
  reply: string,
  schema: z.ZodType<Value>,
): { value: Value } | { error: string } {
  const candidates = [...bracketed(reply)].flatMap((json) =>
    parsed(json).map((value) => ({ length: json.length, result: schema.safeParse(value) })),
  );
  const fitting = candidates.findLast(({ result }) => result.success)?.result;
  if (fitting?.success) return { value: fitting.data };

  const [longest] = candidates.sort((a, b) => b.length - a.length);
  const faults = longest?.result.error?.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  return { error: faults?.join('\n') ?? 'The reply holds no JSON.' };
}

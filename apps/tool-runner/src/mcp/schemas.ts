import type { JsonSchemaValidator } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import type { McpTool } from '@waggle/access';
import { badArguments, messageOf, WaggleError } from '@waggle/contracts';
import { withinTime } from '@waggle/skills';
import { LRUCache } from 'lru-cache';

type Given = Record<string, unknown>;

const FAULT_CHARS = 1000;

const validators = new LRUCache<string, JsonSchemaValidator<unknown>>({ max: 200 });

function faultIn({ fingerprint, inputSchema }: McpTool, given: Given): string | undefined {
  // One Ajv each, or a schema's `$id` could stand in for another server's.
  const validate =
    validators.get(fingerprint) ?? new AjvJsonSchemaValidator().getValidator(inputSchema);
  validators.set(fingerprint, validate);
  return validate(given).errorMessage;
}

/** Models write null for what they leave out, which is dropped where the schema refuses it. */
export function checkedArguments(tool: McpTool, given: Given, timeoutMs: number): Given {
  const check = (candidate: Given) => {
    try {
      return withinTime(timeoutMs, () => faultIn(tool, candidate));
    } catch (error) {
      const message = `The call was not run: its arguments could not be checked against the tool's schema (${messageOf(error)}).`;
      throw new WaggleError('BAD_USER_INPUT', message);
    }
  };
  if (!check(given)) return given;
  const withoutNulls = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== null),
  );
  const fault = check(withoutNulls);
  if (!fault) return withoutNulls;
  throw badArguments(tool.listing, `The arguments are wrong (${fault.slice(0, FAULT_CHARS)}).`);
}

import { createContext, Script } from 'node:vm';
import { messageOf } from '@waggle/contracts';
import type { ValidateFunction } from 'ajv';
import { refusal } from '../bundles/paths.js';

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Keywords whose faults show only when a schema is compiled. */
const UNCHECKED = /"(\$\w*ref|\$?id|pattern\w*|nullable)":|"enum":\[\]/i;

const CALL = new Script('work()');
let context: { work?: () => unknown } | undefined;

/** A `pattern` can take for ever on some texts, and only this interrupts one. */
export function withinTime<Result>(timeout: number, work: () => Result): Result {
  context ??= createContext({});
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout }) as Result;
  } finally {
    context.work = undefined;
  }
}

/** A JSON Schema that someone wrote. Ajv is loaded when the first one is checked or used. */
export class Schema {
  /** Without the keywords that tell a model nothing. */
  readonly json: JsonObject;
  private readonly isDraft7: boolean;
  private checked?: Promise<void>;
  private compiled?: Promise<ValidateFunction>;

  constructor(text: string) {
    let parsed: unknown;
    try {
      parsed = JSON.parse(text);
    } catch (error) {
      throw refusal(`It is not valid JSON (${messageOf(error)}).`);
    }
    if (!isJsonObject(parsed)) throw refusal('It must be a JSON object.');
    const { $schema, $async, ...json } = parsed;
    this.json = json;
    this.isDraft7 = typeof $schema === 'string' && /draft-0|2019-09/.test($schema);
  }

  /** Throws what is wrong with the schema itself. */
  check(): Promise<void> {
    return (this.checked ??= import('./compile.js').then(async ({ checkForm }) => {
      checkForm(this.json, this.isDraft7);
      if (UNCHECKED.test(JSON.stringify(this.json))) await this.compile();
    }));
  }

  private compile(): Promise<ValidateFunction> {
    return (this.compiled ??= import('./compile.js').then(({ compile }) =>
      compile(this.json, this.isDraft7),
    ));
  }

  /** Says what is wrong with a value, if anything, and fills in its defaults. */
  async faultIn(value: unknown, timeoutMs: number): Promise<string | undefined> {
    const validate = await this.compile();
    try {
      if (withinTime(timeoutMs, () => validate(value))) return undefined;
    } catch (error) {
      return `it could not be checked: ${messageOf(error)}`;
    }
    const faults = (validate.errors ?? []).slice(0, 10).map(({ instancePath, message, params }) => {
      const detail: unknown = params.allowedValues ?? params.additionalProperty;
      const parts = [
        instancePath.slice(1),
        message,
        detail !== undefined && JSON.stringify(detail),
      ];
      return parts.filter(Boolean).join(' ');
    });
    return faults.join('; ');
  }
}

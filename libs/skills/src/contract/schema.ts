import { createContext, Script } from 'node:vm';
import { messageOf } from '@waggle/contracts';
import type { ValidateFunction } from 'ajv';
import { refusal } from '../bundles/paths.js';
import { isJsonObject, type JsonObject } from './json.js';
import { rowFieldsOf, type RowField } from './row-fields.js';

/** One way in which a value does not fit. */
export interface Fault {
  /** The keys and indexes that lead to the wrong part. */
  path: string[];
  keyword: string;
  says: string;
}

/** The keyword of the fault that a check has when it runs out of time. */
export const UNFINISHED = 'unfinished';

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
  private fields?: RowField[];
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

  get rowFields(): RowField[] {
    return (this.fields ??= rowFieldsOf(this.json));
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

  /** All that is wrong with a value. It fills in the value's defaults. */
  async faultsIn(value: unknown, timeoutMs: number): Promise<Fault[]> {
    const validate = await this.compile();
    try {
      if (withinTime(timeoutMs, () => validate(value))) return [];
    } catch (error) {
      return [
        { path: [], keyword: UNFINISHED, says: `it could not be checked: ${messageOf(error)}` },
      ];
    }
    return (validate.errors ?? []).map(({ instancePath, keyword, message, params }) => {
      const detail: unknown = params.allowedValues ?? params.additionalProperty;
      const steps = instancePath.split('/').slice(1);
      return {
        path: steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
        keyword,
        says: [message, detail !== undefined && JSON.stringify(detail)].filter(Boolean).join(' '),
      };
    });
  }

  /** The first of them in words, if there are any. */
  async faultIn(value: unknown, timeoutMs: number): Promise<string | undefined> {
    const faults = (await this.faultsIn(value, timeoutMs)).slice(0, 10);
    return (
      faults.map(({ path, says }) => `${path.join('/')} ${says}`.trim()).join('; ') || undefined
    );
  }
}

import { messageOf } from '@waggle/contracts';
import { Ajv, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { refusal } from '../bundles/paths.js';

const LENIENT: Options = { strict: false, logger: false, code: { optimize: false } };
const USE: Options = { ...LENIENT, allErrors: true, useDefaults: true };

const checkers = { draft7: new Ajv(LENIENT), current: new Ajv2020(LENIENT) };

export function compile(schema: Record<string, unknown>, isDraft7: boolean): ValidateFunction {
  const checker = isDraft7 ? checkers.draft7 : checkers.current;
  try {
    if (!checker.validateSchema(schema)) {
      throw new Error(checker.errorsText(checker.errors?.slice(0, 1), { dataVar: '#' }));
    }
    // An Ajv keeps every `$id` that it has seen, so no two schemas share one.
    const own = new (isDraft7 ? Ajv : Ajv2020)({ ...USE, meta: false, validateSchema: false });
    return formats.default(own, { keywords: false }).compile(schema);
  } catch (error) {
    throw refusal(`It is no valid JSON Schema (${messageOf(error)}).`);
  }
}

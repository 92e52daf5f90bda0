import { messageOf } from '@waggle/contracts';
import { Ajv, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { refusal } from '../bundles/paths.js';

const LENIENT: Options = { strict: false, logger: false, code: { optimize: false } };
const USE: Options = { ...LENIENT, allErrors: true, useDefaults: true };

const checkers = { draft7: new Ajv(LENIENT), current: new Ajv2020(LENIENT) };

function invalid(cause: string): Error {
  return refusal(`It is no valid JSON Schema (${cause}).`);
}

/** Against the meta-schema, which takes a small part of the time that compiling does. */
export function checkForm(schema: Record<string, unknown>, isDraft7: boolean): void {
  const checker = isDraft7 ? checkers.draft7 : checkers.current;
  if (checker.validateSchema(schema)) return;
  throw invalid(checker.errorsText(checker.errors?.slice(0, 1), { dataVar: '#' }));
}

export function compile(schema: Record<string, unknown>, isDraft7: boolean): ValidateFunction {
  try {
    // An Ajv keeps every `$id` that it has seen, so no two schemas share one.
    const own = new (isDraft7 ? Ajv : Ajv2020)({ ...USE, meta: false, validateSchema: false });
    return formats.default(own, { keywords: false }).compile(schema);
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';

/** The kinds of value that a setting takes. Each error completes "NAME must be ...". */
export function whole(min: number, max: number) {
  const error = `a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

/** At most what a timer can hold. */
export function milliseconds(min = 1) {
  return whole(min, 2 ** 31 - 1);
}

export function amount() {
  const error = 'a number that is not negative, such as 0.25';
  return z.coerce.number({ error }).min(0, { error });
}

export function url(...schemes: string[]) {
  return z.url({
    protocol: new RegExp(`^(${schemes.join('|')})$`),
    hostname: /./,
    error: `a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
  });
}

/** No shell expands a `~` that is written in `.env`. */
export function path() {
  return z.string().transform((value) => resolve(value.replace(/^~(?=$|\/)/, homedir)));
}

export function apiKey() {
  return z.string().regex(/^[!-~]+$/, { error: 'a key without spaces or non-ASCII characters' });
}

export function flag() {
  return z.stringbool({ error: 'true or false' });
}

export function choice<const Choice extends string>(...choices: [Choice, ...Choice[]]) {
  return z.enum(choices, { error: `one of ${choices.join(', ')}` });
}

export function list<Item>(item: z.ZodType<Item, string>) {
  return z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));
}

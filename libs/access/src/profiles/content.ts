import { hash } from 'node:crypto';
import { storable } from '@waggle/platform';
import { z } from 'zod';
import { Key } from '../capabilities/packs.js';

export const MAX_TEXT_CHARS = 20_000;
export const PROFILE_TEXTS = ['identity', 'soul', 'agents', 'tools'] as const;

/** The same words give the same fingerprint, whichever editor they were pasted from. */
function text(maxChars: number) {
  const error = `it can have up to ${maxChars} characters`;
  return z
    .string()
    .max(maxChars * 4, error)
    .transform((typed) => storable(typed.replace(/\r\n?/g, '\n')).trim())
    .refine((plain) => [...plain].length <= maxChars, error);
}

const line = (maxChars: number) =>
  text(maxChars).refine((plain) => /^\P{Cc}+$/u.test(plain), 'write it on one line, not empty');

export const ProfileContent = z.object({
  name: line(100),
  description: text(500),
  job: Key,
  /** Null for the instance's default. */
  model: line(300).nullable().default(null),
  /** Patterns of names. Null for all that the job grants. */
  skills: z.array(line(200)).max(500).nullable().default(null),
  promptMode: z.enum(['APPEND', 'REPLACE']),
  identity: text(MAX_TEXT_CHARS),
  soul: text(MAX_TEXT_CHARS),
  agents: text(MAX_TEXT_CHARS),
  tools: text(MAX_TEXT_CHARS),
});
export type ProfileContent = z.output<typeof ProfileContent>;

export const PROFILE_FIELDS = ProfileContent.keyof().options;

/** SHA-256, in hex, of the JSON array of the fields in the order above. */
export function fingerprintOf(content: ProfileContent): string {
  return hash('sha256', JSON.stringify(PROFILE_FIELDS.map((field) => content[field])));
}

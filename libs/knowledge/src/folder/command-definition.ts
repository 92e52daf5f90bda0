import { hash } from 'node:crypto';
import { Risk } from '@waggle/contracts';
import { z } from 'zod';

/** What would make the text that is approved look unlike the text that is run. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}]/u;

function visibleText(longest: number) {
  return z
    .string()
    .overwrite((text) => text.replace(/\r\n?/g, '\n'))
    .trim()
    .min(1, 'must not be empty')
    .max(longest)
    .refine((text) => !UNSEEN.test(text), 'must not hold control characters');
}

export const CommandDefinition = z.object({
  name: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9_-]{0,39}$/, 'use up to 40 of a-z, 0-9, _ and -'),
  description: visibleText(300),
  command: visibleText(10_000),
  risk: Risk.exclude(['read'], 'a command always needs approval, so it cannot be READ'),
  capability: z.string().trim().toLowerCase(),
  folderId: z.string().nullable().default(null),
  network: z.boolean(),
  trusted: z.boolean(),
  timeoutSeconds: z.int().min(1),
});
export type CommandDefinition = z.output<typeof CommandDefinition>;

export const SecretEntries = z
  .array(
    z.object({
      name: z
        .string()
        .trim()
        .regex(/^[A-Za-z_]\w{0,99}$/, 'name it as a variable, such as API_TOKEN')
        .refine((name) => !/^(PATH|HOME|TMPDIR)$/.test(name), 'Waggle sets this variable itself'),
      value: z
        .string()
        .trim()
        .min(4, 'a secret of under 4 characters cannot be masked')
        .max(20_000)
        .refine((value) => !value.includes('\0'), 'must not hold a NUL character')
        .nullish(),
    }),
  )
  .max(50)
  .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'name each one once');

/** Without a value, it stands for the stored secret of that name. */
export type SecretEntry = z.input<typeof SecretEntries>[number];

/** All that decides what a command can do with a secret, and who can have it do so. */
export function purposeOf(definition: CommandDefinition): string {
  const { name, command, risk, capability, folderId, network, trusted } = definition;
  const parts = [name, command, risk, capability, folderId, network, trusted];
  return hash('sha256', JSON.stringify(parts));
}

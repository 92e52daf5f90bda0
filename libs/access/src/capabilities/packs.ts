import { z } from 'zod';
import { RULE_KINDS } from './rules.js';

const MAX_LISTED = 200;

/** The name of a pack or a job. */
export const Key = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u, 'use up to 40 letters, digits, _ or -');

const Rule = z
  .string()
  .transform((rule) => rule.normalize('NFKC').trim().replace(/:\s+/, ':'))
  .pipe(
    z
      .string()
      .regex(
        new RegExp(`^(${RULE_KINDS.join('|')}):[^\\p{C},]{1,200}$`, 'iu'),
        `write one rule as KIND:PATTERN, such as tool:git_*; the kinds are ${RULE_KINDS.join(', ')}`,
      ),
  );

const description = z
  .string()
  .trim()
  .max(500)
  .regex(/^\P{Cc}*$/u, 'write it on one line');

function setOf(item: z.ZodType<string>) {
  return z
    .array(item)
    .max(MAX_LISTED)
    .transform((items) => [...new Set(items)]);
}

export const Pack = z.object({
  name: Key,
  description,
  /** Where packs grant the same name, the highest one's grant holds, with its approvers. */
  priority: z.int32(),
  requires: setOf(Key),
  conflicts: setOf(Key),
  allow: setOf(Rule),
  deny: setOf(Rule),
  /** It grants nothing to members, and its denials hold for all. */
  adminsOnly: z.boolean(),
  /** People who may approve its external and destructive calls, beside the admins. */
  approvers: setOf(z.string()),
});
export type Pack = z.output<typeof Pack>;

export const Job = z.object({ name: Key, description, packs: setOf(Key) });
export type Job = z.output<typeof Job>;

export interface Rulebook {
  jobs: ReadonlyMap<string, Job>;
  packs: ReadonlyMap<string, Pack>;
}

/** A later job or pack replaces an earlier one of the same name. */
export function rulebookOf(jobs: Job[], packs: Pack[]): Rulebook {
  return {
    jobs: new Map(jobs.map((job) => [job.name, job])),
    packs: new Map(packs.map((pack) => [pack.name, pack])),
  };
}

import { ruleOn } from '../capabilities/manifest.js';
import type { Policy } from '../capabilities/policy.js';
import type { Names } from '../capabilities/rules.js';

export interface JobReach {
  job: string;
  packs: string[];
  /** How many of the things asked about it is granted. */
  granted: number;
  adminsOnly: boolean;
}

/** The jobs that are granted any of these things. */
export function jobsReaching(policy: Policy, things: Names[]): JobReach[] {
  return [...policy.rulebook.jobs.keys()].flatMap((job) => {
    const grantsTo = (role: 'ADMIN' | 'MEMBER') =>
      things
        .map((names) => ruleOn(policy.manifest(job, role), names))
        .flatMap(({ allowed, by }) => (allowed && by ? [by.pack] : []));
    const toMembers = grantsTo('MEMBER');
    const packs = toMembers.length > 0 ? toMembers : grantsTo('ADMIN');
    if (packs.length === 0) return [];
    const adminsOnly = toMembers.length === 0;
    return [{ job, packs: [...new Set(packs)], granted: packs.length, adminsOnly }];
  });
}

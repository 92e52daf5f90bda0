import { hash } from 'node:crypto';
import type { Grant } from '@waggle/contracts';
import { ruleOn, type Manifest, type Ruling } from './manifest.js';
import { matches, type Names } from './rules.js';

export interface Limit {
  manifest: Manifest;
  skills: Grant['skills'];
}

const SKILL = 'skill:';

function ruleWithin({ manifest, skills }: Limit, names: Names): Ruling {
  const ruling = ruleOn(manifest, names);
  const skill = names.find((name) => name.startsWith(SKILL))?.slice(SKILL.length);
  if (!ruling.allowed || !skills || skill === undefined) return ruling;
  if (skills.some((pattern) => matches(pattern, skill))) return ruling;
  return { allowed: false, reason: "The agent's profile does not list this skill." };
}

/** What one run may do for its person: only what every one of its limits allows. */
export class Authority {
  /** Changes whenever a ruling could. With one limit and no skill list, it is the manifest's. */
  readonly hash: string;

  constructor(
    readonly limits: Limit[],
    /** Why the person may not use this agent at all. */
    readonly refusal?: string,
  ) {
    const parts = new Set(
      limits.map(({ manifest, skills }) =>
        skills ? JSON.stringify([manifest.hash, skills.toSorted()]) : manifest.hash,
      ),
    );
    const [only] = limits;
    this.hash =
      only && !only.skills && parts.size === 1 && !refusal
        ? only.manifest.hash
        : hash('sha256', JSON.stringify([refusal, ...[...parts].sort()]));
  }

  /** The one rule for both which tools are listed and which may run. */
  rule(names: Names): Ruling {
    if (this.refusal) return { allowed: false, reason: this.refusal };
    const rulings = this.limits.map((limit) => ruleWithin(limit, names));
    const settled = rulings.find(({ allowed }) => !allowed) ?? rulings.at(-1);
    return settled ?? { allowed: false, reason: 'The run was granted nothing.' };
  }
}

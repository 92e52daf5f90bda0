import { hash } from 'node:crypto';
import { AND, type Grant } from '@waggle/contracts';
import { ruleOn, type Manifest, type Ruling } from './manifest.js';
import { matches, type Names } from './rules.js';

export interface Limit extends Pick<Grant, 'skills' | 'only' | 'without'> {
  manifest: Manifest;
}

const SKILL = 'skill:';

function ruleWithin({ manifest, skills, only, without }: Limit, names: Names): Ruling {
  const ruling = ruleOn(manifest, names);
  if (!ruling.allowed) return ruling;
  const hits = (rule: string) => names.some((name) => matches(rule, name));
  if (without?.some(hits)) return { allowed: false, reason: 'It is switched off for this run.' };
  if (only && !only.some(hits))
    return { allowed: false, reason: 'This task or agent was not given it.' };

  const skill = names.find((name) => name.startsWith(SKILL))?.slice(SKILL.length);
  if (!skills || skill === undefined) return ruling;
  if (skills.some((pattern) => matches(pattern, skill))) return ruling;
  return { allowed: false, reason: "The agent's profile does not list this skill." };
}

function fingerprintOf({ manifest, skills, only, without }: Limit): string {
  const lists = [skills, only, without].map((list) => list?.toSorted());
  return lists.some(Boolean) ? JSON.stringify([manifest.hash, ...lists]) : manifest.hash;
}

/** What one run may do for its person: only what every one of its limits allows. */
export class Authority {
  /** Changes whenever a ruling could. Where nothing narrows a manifest, it is the manifest's. */
  readonly hash: string;

  constructor(
    readonly limits: Limit[],
    /** Why the person may not use this agent at all. */
    readonly refusal?: string,
  ) {
    const parts = new Set(limits.map(fingerprintOf));
    const plain = limits[0]?.manifest.hash;
    this.hash =
      plain && parts.size === 1 && parts.has(plain) && !refusal
        ? plain
        : hash('sha256', JSON.stringify([refusal, ...[...parts].sort()]));
  }

  /** The one rule for both which tools are listed and which may run. */
  rule(names: Names): Ruling {
    if (this.refusal) return { allowed: false, reason: this.refusal };
    const parted = names.indexOf(AND);
    if (parted >= 0) {
      // The last part's pack says who approves: that of the tool, and not of a skill around it.
      const first = this.rule(names.slice(0, parted));
      return first.allowed ? this.rule(names.slice(parted + 1)) : first;
    }
    const rulings = this.limits.map((limit) => ruleWithin(limit, names));
    const settled = rulings.find(({ allowed }) => !allowed) ?? rulings.at(-1);
    return settled ?? { allowed: false, reason: 'The run was granted nothing.' };
  }
}

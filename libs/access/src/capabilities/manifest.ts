import { hash } from 'node:crypto';
import type { WorkspaceRole } from '../caller.js';
import type { Pack, Rulebook } from './packs.js';
import { matches, type Names } from './rules.js';

export interface PackRule {
  pack: string;
  priority: number;
  rule: string;
}

/** What a job grants to a role. With any fault it grants nothing. */
export interface Manifest {
  job: string;
  role: WorkspaceRole;
  /** Highest priority first, as are the rules. */
  packs: string[];
  allow: PackRule[];
  deny: PackRule[];
  /** Each pack grants the commands that are registered for it, with no rule written. */
  commands: PackRule[];
  faults: string[];
  hash: string;
}

export interface Ruling {
  allowed: boolean;
  /** A sentence for people and models. */
  reason: string;
  /** The rule that settled it, if one did. */
  by?: PackRule;
}

/** Walks in the order of names, so that the same packs always give the same faults. */
function gather(names: string[], { packs }: Rulebook, admits: (pack: Pack) => boolean) {
  const found = new Map<string, Pack>();
  const faults = new Set<string>();

  function visit(name: string, path: string[]): void {
    const pack = packs.get(name);
    if (!pack) {
      const asker = path.length > 0 ? `The pack "${path.at(-1)}"` : 'The job';
      faults.add(`${asker} needs the pack "${name}", which does not exist.`);
    } else if (path.includes(name)) {
      const cycle = [...path.slice(path.indexOf(name)), name].join(' → ');
      faults.add(`These packs need each other in a cycle: ${cycle}.`);
    } else if (!found.has(name) && admits(pack)) {
      found.set(name, pack);
      for (const needed of pack.requires.toSorted()) visit(needed, [...path, name]);
    }
  }

  for (const name of names.toSorted()) visit(name, []);
  const byPriority = (a: Pack, b: Pack) => b.priority - a.priority || (a.name < b.name ? -1 : 1);
  return { packs: [...found.values()].sort(byPriority), faults: [...faults] };
}

function conflictsAmong(packs: Pack[]): string[] {
  const present = new Set(packs.map(({ name }) => name));
  const pairs = packs.flatMap(({ name, conflicts }) =>
    conflicts.filter((other) => present.has(other)).map((other) => [name, other].sort()),
  );
  return [...new Set(pairs.map(([a, b]) => `The packs "${a}" and "${b}" conflict.`))].sort();
}

/** Why these packs cannot be held together, by name. */
export function faultsOf(packNames: string[], rulebook: Rulebook): string[] {
  const { packs, faults } = gather(packNames, rulebook, () => true);
  return [...faults, ...conflictsAmong(packs)];
}

function rulesOf(packs: Pack[], list: 'allow' | 'deny'): PackRule[] {
  return packs.flatMap(({ name, priority, [list]: rules }) =>
    [...new Set(rules)].sort().map((rule) => ({ pack: name, priority, rule })),
  );
}

export function resolveManifest(job: string, role: WorkspaceRole, rulebook: Rulebook): Manifest {
  const names = rulebook.jobs.get(job)?.packs;
  const faults = names ? faultsOf(names, rulebook) : [`There is no job "${job}".`];
  const { packs } = gather(names ?? [], rulebook, () => true);
  const grants = ({ adminsOnly }: Pack) =>
    faults.length === 0 && (role === 'ADMIN' || (role === 'MEMBER' && !adminsOnly));
  const granting = gather(names ?? [], rulebook, grants).packs;

  const content = {
    job,
    role,
    packs: packs.map(({ name }) => name),
    allow: rulesOf(granting, 'allow'),
    deny: rulesOf(packs, 'deny'),
    commands: granting.map(({ name, priority }) => ({
      pack: name,
      priority,
      rule: `command:${name}/*`,
    })),
    faults,
  };
  return { ...content, hash: hash('sha256', JSON.stringify(content)) };
}

/** Deny beats allow, whatever their priorities, and what no rule names is denied. */
export function ruleOn(manifest: Manifest, names: Names): Ruling {
  const { job, role, allow, deny, commands, faults } = manifest;
  if (faults.length > 0) {
    return { allowed: false, reason: `The job "${job}" grants nothing. ${faults.join(' ')}` };
  }
  const applies = ({ rule }: PackRule) => names.some((name) => matches(rule, name));
  const denial = deny.find(applies);
  const by = denial ?? commands.find(applies) ?? allow.find(applies);
  if (!by) {
    const reason = `No pack of the job "${job}" grants it to the role ${role}.`;
    return { allowed: false, reason };
  }
  const verb = denial ? 'denies' : 'allows';
  const reason = `The pack "${by.pack}" of the job "${job}" ${verb} ${by.rule}.`;
  return { allowed: !denial, reason, by };
}

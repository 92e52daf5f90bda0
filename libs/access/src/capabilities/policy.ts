import {
  DEFAULT_JOB,
  WaggleError,
  type Grant,
  type Narrowing,
  type ProfileStamp,
  type Risk,
  type Warrant,
} from '@waggle/contracts';
import { LRUCache } from 'lru-cache';
import type { WorkspaceRole } from '../caller.js';
import { Authority } from './authority.js';
import { BUILT_IN_JOBS, BUILT_IN_PACKS } from './built-in.js';
import { resolveManifest, ruleOn, type Manifest } from './manifest.js';
import { rulebookOf, type Job, type Pack, type Rulebook } from './packs.js';

/** For which calls the person who approves must be another than the one whose run it is. */
export type SecondPerson = 'NEVER' | 'HIGH_RISK' | 'ALWAYS';

export interface Member {
  id: string;
  role: WorkspaceRole;
  jobs: string[];
}

/** A profile that is published and not archived, at its latest version. */
export interface LiveProfile extends ProfileStamp {
  description: string;
  job: string;
  skills: string[] | null;
  plugin?: string | null;
  narrowing?: Narrowing | null;
}

export interface PolicyFacts {
  version: number;
  secondPerson: SecondPerson;
  members: Member[];
  /** The workspace's own. */
  jobs: Job[];
  packs: Pack[];
  profiles: LiveProfile[];
}

/** A call that waits for approval: whose run made it, and which pack granted it. */
export interface Asked {
  personId: string;
  risk: Risk;
  pack?: string;
}

/** The built-in agent, or a live profile. */
export interface Agent {
  profileId: string | null;
  name: string;
  description: string;
  job: string;
  warrant: Warrant;
}

const BUILT_IN_AGENT: Agent = {
  profileId: null,
  name: 'Waggle',
  description: 'The built-in agent, for everyday work.',
  job: DEFAULT_JOB,
  warrant: { grants: [{ job: DEFAULT_JOB }] },
};

function agentOf({ description, job, skills, plugin, narrowing, ...stamp }: LiveProfile): Agent {
  const { id: profileId, name } = stamp;
  const grant = { job, profileId, skills: skills ?? undefined, ...narrowing };
  const warrant = { grants: [grant], profile: stamp };
  return { profileId, name, description, job, warrant };
}

/** Who may do what in one workspace, at one version of its rules. */
export class Policy {
  readonly version: number;
  readonly secondPerson: SecondPerson;
  readonly rulebook: Rulebook;
  readonly members: ReadonlyMap<string, Member>;
  readonly profiles: ReadonlyMap<string, LiveProfile>;
  private readonly manifests = new Map<string, Manifest>();
  private readonly authorities = new LRUCache<string, Authority>({ maxSize: 1000 });

  constructor({ version, secondPerson, members, jobs, packs, profiles }: PolicyFacts) {
    this.version = version;
    this.secondPerson = secondPerson;
    this.rulebook = rulebookOf([...BUILT_IN_JOBS, ...jobs], [...BUILT_IN_PACKS, ...packs]);
    this.members = new Map(members.map((member) => [member.id, member]));
    this.profiles = new Map(profiles.map((profile) => [profile.id, profile]));
  }

  manifest(job: string, role: WorkspaceRole): Manifest {
    const key = `${role} ${job}`;
    const manifest = this.manifests.get(key) ?? resolveManifest(job, role, this.rulebook);
    if (this.rulebook.jobs.has(job)) this.manifests.set(key, manifest);
    return manifest;
  }

  agent(profileId?: string | null): Agent {
    if (!profileId) return BUILT_IN_AGENT;
    const profile = this.profiles.get(profileId);
    if (!profile) {
      const message = 'There is no such agent: its profile may be archived. Choose another.';
      throw new WaggleError('NOT_FOUND', message);
    }
    return agentOf(profile);
  }

  /** Those that this person may use: the built-in one first, then by name. */
  agentsFor(personId: string): Agent[] {
    const written = [...this.profiles.values()].sort((a, b) => a.name.localeCompare(b.name));
    const all = [BUILT_IN_AGENT, ...written.map(agentOf)];
    return all.filter(({ warrant }) => !this.refusal(personId, warrant.grants));
  }

  /** A run keeps the grants that it began with, and loses what its profiles have lost since. */
  authority(personId: string, grants: readonly Grant[]): Authority {
    const key = personId + JSON.stringify(grants);
    const known = this.authorities.get(key);
    if (known) return known;

    const today = grants.flatMap(({ profileId }) => this.profiles.get(profileId ?? '') ?? []);
    const all = [...today.flatMap((profile) => agentOf(profile).warrant.grants), ...grants];
    const role = this.members.get(personId)?.role ?? 'VIEWER';
    const limits = all.map((grant) => ({ ...grant, manifest: this.manifest(grant.job, role) }));
    const authority = new Authority(limits, this.refusal(personId, all));
    this.authorities.set(key, authority, { size: 1 });
    return authority;
  }

  needsSecondPerson(risk: Risk): boolean {
    return (
      this.secondPerson === 'ALWAYS' || (this.secondPerson === 'HIGH_RISK' && risk !== 'write')
    );
  }

  mayApprove(deciderId: string, { personId, risk, pack }: Asked): boolean {
    const role = this.members.get(deciderId)?.role ?? 'VIEWER';
    if (role === 'VIEWER') return false;
    const isOwn = deciderId === personId;
    // Such a call is only asked about after it was cut off.
    if (risk === 'read') return isOwn;
    if (this.needsSecondPerson(risk)) {
      if (isOwn) return false;
    } else if (risk === 'write') {
      return isOwn;
    }
    const approvers = this.rulebook.packs.get(pack ?? '')?.approvers ?? [];
    return role === 'ADMIN' || approvers.includes(deciderId);
  }

  private refusal(personId: string, grants: Grant[]): string | undefined {
    const member = this.members.get(personId);
    if (!member) return 'The person is no longer a member of this workspace.';
    if (member.role === 'VIEWER') return 'A viewer can run nothing. Ask an admin for another role.';
    if (grants.some(({ profileId }) => profileId && !this.profiles.has(profileId))) {
      return "The agent's profile has been archived. Choose another agent.";
    }
    for (const { profileId = '', job } of grants) {
      const { plugin } = this.profiles.get(profileId) ?? {};
      if (plugin && !ruleOn(this.manifest(job, member.role), [`plugin:${plugin}`]).allowed) {
        return `This agent comes with a plugin. Ask an admin to grant plugin:${plugin} to its job "${job}".`;
      }
    }
    const foreign = grants.find(({ job }) => !member.jobs.includes(job));
    return (
      foreign && `This agent is for people with the job "${foreign.job}". Ask an admin for it.`
    );
  }
}

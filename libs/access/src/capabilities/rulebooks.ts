import { Injectable } from '@nestjs/common';
import { checked, notFound, WaggleError } from '@waggle/contracts';
import type { Caller } from '../caller.js';
import { Changes, type WorkspaceChange } from '../changes.js';
import { BUILT_IN_JOBS, BUILT_IN_PACKS } from './built-in.js';
import { faultsOf, resolveManifest } from './manifest.js';
import { Job, Pack, type Rulebook } from './packs.js';
import { loadPolicy } from './policies.js';
import type { Policy, SecondPerson } from './policy.js';

const MAX_OF_EACH = 200;

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

function faultsIn(rulebook: Rulebook): Set<string> {
  const ofPacks = [...rulebook.packs.keys()].flatMap((name) => faultsOf([name], rulebook));
  const ofJobs = [...rulebook.jobs.values()].flatMap(({ name, packs }) =>
    faultsOf(packs, rulebook).map((fault) =>
      ofPacks.includes(fault) ? fault : `Job "${name}": ${fault}`,
    ),
  );
  return new Set([...ofPacks, ...ofJobs]);
}

/** The new hash of each manifest that a change has touched. */
function changedManifests(before: Rulebook, after: Rulebook): Record<string, string> {
  const changed = [...after.jobs.keys()].flatMap((job) =>
    (['MEMBER', 'ADMIN'] as const).flatMap((role) => {
      const { hash } = resolveManifest(job, role, after);
      return hash === resolveManifest(job, role, before).hash
        ? []
        : [[`${job}/${role}`, hash] as const];
    }),
  );
  return Object.fromEntries(changed);
}

function checkUnused({ members, profiles }: Policy, job: string): void {
  const holders = [...members.values()].filter(({ jobs }) => jobs.includes(job)).length;
  const users = [...profiles.values()].filter((profile) => profile.job === job);
  if (holders === 0 && users.length === 0) return;
  const names = users.map(({ name }) => `"${name}"`).join(', ') || 'none';
  const message = `The job "${job}" is in use (members: ${holders}; profiles: ${names}). Give them another first.`;
  throw new WaggleError('CONFLICT', message);
}

/** Changes to a workspace's jobs and packs. One that would break a job or a pack is refused. */
@Injectable()
export class Rulebooks {
  constructor(private readonly changes: Changes) {}

  async savePack(caller: Caller, workspaceId: string, given: unknown): Promise<Policy> {
    return this.change(caller, workspaceId, 'pack.saved', async ({ prisma, policy }) => {
      const content = checked(Pack, given);
      const { name, approvers } = content;
      const earlier = policy.rulebook.packs.get(name)?.approvers ?? [];
      const added = approvers.filter((id) => !earlier.includes(id));
      if (added.some((id) => (policy.members.get(id)?.role ?? 'VIEWER') === 'VIEWER')) {
        refuse('An approver must be a member or an admin of the workspace.');
      }
      await prisma.pack.upsert({
        where: { workspaceId_name: { workspaceId, name } },
        create: { workspaceId, name, content },
        update: { content },
      });
      return content;
    });
  }

  async saveJob(caller: Caller, workspaceId: string, given: unknown): Promise<Policy> {
    return this.change(caller, workspaceId, 'job.saved', async ({ prisma }) => {
      const content = checked(Job, given);
      const { name } = content;
      await prisma.job.upsert({
        where: { workspaceId_name: { workspaceId, name } },
        create: { workspaceId, name, content },
        update: { content },
      });
      return content;
    });
  }

  /** A built-in pack goes back to how it came. */
  deletePack(caller: Caller, workspaceId: string, name: string): Promise<Policy> {
    const action = BUILT_IN_PACKS.some((pack) => pack.name === name)
      ? 'pack.reset'
      : 'pack.deleted';
    return this.change(caller, workspaceId, action, async ({ prisma, policy }) => {
      if (!policy.rulebook.packs.has(name)) throw notFound('pack');
      await prisma.pack.deleteMany({ where: { workspaceId, name } });
      return { name };
    });
  }

  /** A built-in job goes back to how it came. */
  deleteJob(caller: Caller, workspaceId: string, name: string): Promise<Policy> {
    const action = BUILT_IN_JOBS.some((job) => job.name === name) ? 'job.reset' : 'job.deleted';
    return this.change(caller, workspaceId, action, async ({ prisma, policy }) => {
      if (!policy.rulebook.jobs.has(name)) throw notFound('job');
      if (action === 'job.deleted') checkUnused(policy, name);
      await prisma.job.deleteMany({ where: { workspaceId, name } });
      return { name };
    });
  }

  setSecondPerson(
    caller: Caller,
    workspaceId: string,
    secondPerson: SecondPerson,
  ): Promise<Policy> {
    return this.change(caller, workspaceId, 'workspace.second_person_set', async ({ prisma }) => {
      await prisma.workspace.update({ where: { id: workspaceId }, data: { secondPerson } });
      return { name: secondPerson };
    });
  }

  private change(
    caller: Caller,
    workspaceId: string,
    action: `${string}.${string}`,
    work: (change: WorkspaceChange) => Promise<{ name: string }>,
  ): Promise<Policy> {
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const { name, ...content } = await work(change);
      const policy = await loadPolicy(change.sql, workspaceId);
      const [before, after] = [change.policy.rulebook, policy.rulebook];
      if (Math.max(after.packs.size, after.jobs.size) > MAX_OF_EACH) {
        refuse(`A workspace can have ${MAX_OF_EACH} packs and as many jobs.`);
      }
      const known = faultsIn(before);
      const faults = [...faultsIn(after)].filter((fault) => !known.has(fault));
      if (faults.length > 0) refuse(faults.slice(0, 5).join(' '));

      const manifests = changedManifests(before, after);
      change.audit({ action, subject: name, details: { ...content, manifests } });
      return policy;
    });
  }
}

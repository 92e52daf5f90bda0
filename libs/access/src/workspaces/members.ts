import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DEFAULT_JOB, notFound, WaggleError } from '@waggle/contracts';
import { Database, isId } from '@waggle/platform';
import { findAccount } from '../accounts/accounts.js';
import { roleIn, type Caller, type WorkspaceRole } from '../caller.js';
import { Key } from '../capabilities/packs.js';
import type { Policy } from '../capabilities/policy.js';
import { Changes, type Change, type WorkspaceChange } from '../changes.js';
import { revokeInvitations } from './open-invitations.js';

export interface ListedMember {
  id: string;
  username: string;
  role: WorkspaceRole;
  jobs: string[];
  disabled: boolean;
}

interface Seat {
  workspaceId: string;
  userId: string;
}

type Standing = Pick<ListedMember, 'role' | 'jobs'>;

const USER = { user: { select: { id: true, username: true, disabled: true } } } as const;

function listed(row: Standing & { user: Omit<ListedMember, keyof Standing> }): ListedMember {
  return { ...row.user, role: row.role, jobs: row.jobs };
}

export function knownJobs({ rulebook }: Policy, typed: string[]): string[] {
  const jobs = typed.map((job) => {
    const name = Key.safeParse(job).data;
    if (name && rulebook.jobs.has(name)) return name;
    const known = [...rulebook.jobs.keys()].join(', ');
    const message = `There is no job "${job.slice(0, 40)}". This workspace has: ${known}.`;
    throw new WaggleError('BAD_USER_INPUT', message);
  });
  return [...new Set(jobs)].sort();
}

export async function enrol({ prisma }: Change, username: string, data: Seat & Standing) {
  const { count } = await prisma.membership.createMany({ data, skipDuplicates: true });
  if (count === 0) throw new WaggleError('CONFLICT', `${username} is already in this workspace.`);
}

async function findMember({ prisma }: Change, seat: Seat): Promise<ListedMember> {
  const where = { userId_workspaceId: seat };
  const row = isId(seat.userId) && (await prisma.membership.findUnique({ where, include: USER }));
  if (!row) throw notFound('member');
  return listed(row);
}

/** Ends what hung on being an admin. A disabled admin is not in the policy, and so is no heir. */
async function stepDown(change: WorkspaceChange, workspaceId: string, member: ListedMember) {
  if (member.role !== 'ADMIN') return;
  const members = [...change.policy.members.values()];
  if (!members.some(({ id, role }) => role === 'ADMIN' && id !== member.id)) {
    throw new WaggleError(
      'CONFLICT',
      `${member.username} is the last admin of this workspace. Make someone else an admin first.`,
    );
  }
  await revokeInvitations(change, { workspaceId, creatorId: member.id });
}

@Injectable()
export class Members {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** By name. */
  async list(caller: Caller, workspaceId: string): Promise<ListedMember[]> {
    roleIn(caller, workspaceId);
    const rows = await this.database.prisma.membership.findMany({
      where: { workspaceId },
      include: USER,
      orderBy: { user: { usernameKey: 'asc' } },
    });
    return rows.map(listed);
  }

  /** An instance admin's way in, for anyone. Both the instance's log and the workspace's show it. */
  add(caller: Caller, seat: Seat, role: WorkspaceRole, typedJobs?: string[] | null) {
    return this.changes.inInstance(caller, async (change): Promise<ListedMember> => {
      const { workspaceId } = seat;
      if (!isId(workspaceId)) throw notFound('workspace');
      const policy = await this.changes.lockWorkspace(change, workspaceId);
      const { id, username, disabled } = await findAccount(change.prisma, seat.userId);
      const jobs = knownJobs(policy, typedJobs ?? [DEFAULT_JOB]);
      await enrol(change, username, { ...seat, role, jobs });

      const added = { action: 'member.added', subject: username } as const;
      change.audit({ ...added, workspaceId, details: { userId: id, role, jobs } });
      change.audit({ ...added, details: { userId: id, role, jobs, workspaceId } });
      return { id, username, disabled, role, jobs };
    });
  }

  /** What is left out stays as it is. */
  update(caller: Caller, seat: Seat, asked: { [Name in keyof Standing]?: Standing[Name] | null }) {
    const { workspaceId } = seat;
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const member = await findMember(change, seat);
      const was = { role: member.role, jobs: member.jobs };
      const data = {
        role: asked.role ?? was.role,
        jobs: asked.jobs ? knownJobs(change.policy, asked.jobs) : was.jobs,
      };
      if (isDeepStrictEqual(data, was)) return member;

      const details = { userId: member.id, ...data, was };
      change.audit({ action: 'member.changed', subject: member.username, details });
      if (data.role !== 'ADMIN') await stepDown(change, workspaceId, member);
      await change.prisma.membership.update({ where: { userId_workspaceId: seat }, data });
      return { ...member, ...data };
    });
  }

  /** Anyone may remove themselves. */
  remove(caller: Caller, seat: Seat): Promise<void> {
    const leaves = seat.userId === caller.id;
    const needed = leaves ? 'VIEWER' : 'ADMIN';
    return this.changes.inWorkspace(caller, seat.workspaceId, needed, async (change) => {
      const member = await findMember(change, seat);
      const details = { userId: member.id, role: member.role };
      const action = leaves ? 'member.left' : 'member.removed';
      change.audit({ action, subject: member.username, details });
      await stepDown(change, seat.workspaceId, member);
      await change.prisma.membership.delete({ where: { userId_workspaceId: seat } });
    });
  }
}

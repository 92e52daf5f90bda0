import { Injectable } from '@nestjs/common';
import { DEFAULT_JOB } from '@waggle/contracts';
import { Database, newId } from '@waggle/platform';
import type { Caller, Membership } from '../caller.js';
import { Changes } from '../changes.js';
import { newLabel } from '../typed-text.js';

@Injectable()
export class Workspaces {
  private first?: string;

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** Undefined until a gateway has started once. From then on it needs no database call. */
  async firstId(): Promise<string | undefined> {
    const { workspace } = this.database.prisma;
    // Prisma batches concurrent findUnique calls with `in`, which a boolean does not take.
    this.first ??= (await workspace.findFirst({ where: { first: true } }))?.id;
    return this.first;
  }

  /** For instance admins, since a workspace spends the instance's keys. The caller is its admin. */
  create(caller: Caller, typedName: string): Promise<Membership> {
    return this.changes.inInstance(caller, async ({ prisma, audit }) => {
      const [workspaceId, name, role] = [newId(), newLabel(typedName), 'ADMIN' as const];
      await prisma.workspace.create({
        data: { id: workspaceId, name, memberships: { create: { userId: caller.id, role } } },
      });
      audit({ workspaceId, action: 'workspace.created', subject: name });
      audit({ action: 'workspace.created', subject: name, details: { workspaceId } });
      return { workspaceId, workspaceName: name, role, jobs: [DEFAULT_JOB] };
    });
  }

  rename(caller: Caller, id: string, typedName: string): Promise<Membership> {
    return this.changes.inWorkspace(caller, id, 'ADMIN', async ({ prisma, policy, audit }) => {
      const name = newLabel(typedName);
      const { name: was } = await prisma.workspace.findUniqueOrThrow({ where: { id } });
      await prisma.workspace.update({ where: { id }, data: { name } });
      if (name !== was) audit({ action: 'workspace.renamed', subject: name, details: { was } });
      const jobs = policy.members.get(caller.id)?.jobs ?? [];
      return { workspaceId: id, workspaceName: name, role: 'ADMIN', jobs };
    });
  }

  /** Oldest first, with as much as it takes to find one that has lost its admins. */
  async listAll(afterId: string, limit: number) {
    const workspaces = await this.database.prisma.workspace.findMany({
      where: { id: { gt: afterId } },
      include: {
        _count: { select: { memberships: true } },
        memberships: {
          where: { role: 'ADMIN', user: { disabled: false } },
          select: { user: { select: { username: true } } },
          orderBy: { userId: 'asc' },
        },
      },
      orderBy: { id: 'asc' },
      take: limit,
    });
    return workspaces.map(({ id, name, createdAt, _count, memberships }) => ({
      id,
      name,
      createdAt,
      memberCount: _count.memberships,
      admins: memberships.map(({ user }) => user.username),
    }));
  }
}

import { Injectable } from '@nestjs/common';
import { Database, type Prisma, type Sql } from '@waggle/platform';
import { appendAudit, type Happening } from './audit/append.js';
import { checkInstanceAdmin, roleIn, type Caller, type WorkspaceRole } from './caller.js';
import { loadPolicy } from './capabilities/policies.js';
import type { Policy } from './capabilities/policy.js';
import { Invalidation } from './invalidation.js';

/** Changes queue behind locks, which can take longer than Prisma's own limits of a few seconds. */
const PATIENCE = { maxWait: 30_000, timeout: 30_000 };

export interface Change {
  prisma: Prisma.TransactionClient;
  sql: Sql;
  /** Adds an entry to the audit log, which commits with the change. */
  audit: (happening: Happening) => void;
}

export interface WorkspaceChange extends Change {
  /** As it was before this change, and no other can be under way. */
  policy: Policy;
}

/** Changes to who may do what. Each commits with its audit entries, and then flushes the caches. */
@Injectable()
export class Changes {
  constructor(
    private readonly database: Database,
    private readonly invalidation: Invalidation,
  ) {}

  async run<Result>(work: (change: Change) => Promise<Result>): Promise<Result> {
    const result = await this.quietly(work);
    this.invalidation.announce();
    return result;
  }

  /** For a change that no cache can be wrong about, such as a new token. */
  quietly<Result>(work: (change: Change) => Promise<Result>): Promise<Result> {
    return this.database.prisma.$transaction(async (prisma) => {
      const sql: Sql = { query: (text, values = []) => prisma.$queryRawUnsafe(text, ...values) };
      const happenings: Happening[] = [];
      const done = await work({ prisma, sql, audit: (each) => happenings.push(each) });
      await appendAudit(sql, happenings);
      return done;
    }, PATIENCE);
  }

  /** One at a time in the whole instance. Its lock comes before that of any workspace. */
  ofAccounts<Result>(work: (change: Change) => Promise<Result>): Promise<Result> {
    return this.run(async (change) => {
      await change.sql.query("SELECT 1 FROM pg_advisory_xact_lock(hashtext('waggle.accounts'))");
      return work(change);
    });
  }

  /** For an instance admin, who is checked under the lock like a workspace's. */
  inInstance<Result>(caller: Caller, work: (change: Change) => Promise<Result>): Promise<Result> {
    return this.ofAccounts(async (change) => {
      const where = { id: caller.id, instanceAdmin: true, disabled: false };
      checkInstanceAdmin({ instanceAdmin: (await change.prisma.user.count({ where })) > 0 });
      return work({
        ...change,
        audit: (happening) => change.audit({ actorId: caller.id, ...happening }),
      });
    });
  }

  /** Raises the workspace's authority version. For a change on nobody's authority, such as joining. */
  async lockWorkspace({ prisma, sql }: Change, id: string): Promise<Policy> {
    await prisma.workspace.updateMany({
      where: { id },
      data: { authorityVersion: { increment: 1 } },
    });
    return loadPolicy(sql, id);
  }

  /** Checks the caller's role again under the lock: two admins may be removing each other. */
  async inWorkspace<Result>(
    caller: Caller,
    workspaceId: string,
    needed: WorkspaceRole,
    work: (change: WorkspaceChange) => Promise<Result>,
  ): Promise<Result> {
    roleIn(caller, workspaceId, needed);
    return this.run(async (change) => {
      const policy = await this.lockWorkspace(change, workspaceId);
      const member = policy.members.get(caller.id);
      roleIn({ memberships: member ? [{ workspaceId, ...member }] : [] }, workspaceId, needed);
      return work({
        ...change,
        policy,
        audit: (happening) => change.audit({ workspaceId, actorId: caller.id, ...happening }),
      });
    });
  }
}

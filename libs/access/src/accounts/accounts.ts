import { Injectable } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { Database, isId, storable, type Prisma } from '@waggle/platform';
import type { Caller } from '../caller.js';
import { Changes, type Change } from '../changes.js';
import { endSignIns } from '../tokens/tokens.js';
import { foldedUsername, usernameKey } from '../typed-text.js';
import { revokeInvitations } from '../workspaces/open-invitations.js';

export interface Account {
  id: string;
  username: string;
  instanceAdmin: boolean;
  disabled: boolean;
  createdAt: Date;
}

export async function findAccount(prisma: Prisma.TransactionClient, id: string) {
  const account = isId(id) && (await prisma.user.findUnique({ where: { id } }));
  if (!account) throw notFound('user');
  return account;
}

/** For an account that has just lost its rights over the instance. */
async function retire({ prisma }: Change, { id }: Account): Promise<void> {
  if ((await prisma.user.count({ where: { instanceAdmin: true, disabled: false } })) === 0) {
    throw new WaggleError(
      'CONFLICT',
      'This is the last admin of the instance. Make someone else an admin first.',
    );
  }
  await prisma.token.deleteMany({ where: { kind: 'RESET', issuerId: id } });
}

/** Everyone's accounts, for instance admins. */
@Injectable()
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** With unattended set-up, people can be invited before the first admin has a password. */
  async anyHasPassword(): Promise<boolean> {
    const where = { passwordHash: { not: null } };
    return (await this.database.prisma.user.findFirst({ where })) !== null;
  }

  /** Oldest first. */
  list(search: string, afterId: string, limit: number): Promise<Account[]> {
    const contains = foldedUsername(storable(search)).replace(/[\\%_]/g, '\\$&');
    return this.database.prisma.user.findMany({
      where: { id: { gt: afterId }, usernameKey: { contains } },
      orderBy: { id: 'asc' },
      take: limit,
    });
  }

  async named(username: string): Promise<Account> {
    const where = { usernameKey: usernameKey(username) ?? '' };
    const account = await this.database.prisma.user.findUnique({ where });
    if (account) return account;
    throw new WaggleError('NOT_FOUND', 'No account has this username.');
  }

  setAdmin(caller: Caller, userId: string, instanceAdmin: boolean): Promise<Account> {
    return this.changes.inInstance(caller, async (change) => {
      const account = await findAccount(change.prisma, userId);
      if (account.instanceAdmin === instanceAdmin) return account;
      const { id, username: subject } = account;
      const changed = await change.prisma.user.update({ where: { id }, data: { instanceAdmin } });
      if (!instanceAdmin) await retire(change, account);
      const action = instanceAdmin ? 'account.promoted' : 'account.demoted';
      change.audit({ action, subject, details: { userId: id } });
      return changed;
    });
  }

  /** Also gives the account's workspaces, where its runs are left to be stopped. */
  setDisabled(caller: Caller, userId: string, disabled: boolean) {
    return this.changes.inInstance(caller, async (change) => {
      const { prisma, audit } = change;
      const account = await findAccount(prisma, userId);
      const { id, username: subject } = account;
      const memberships = await prisma.membership.findMany({
        where: { userId: id },
        orderBy: { workspaceId: 'asc' },
      });
      const workspaceIds = memberships.map(({ workspaceId }) => workspaceId);
      if (account.disabled === disabled) return { account, workspaceIds };

      const changed = await prisma.user.update({ where: { id }, data: { disabled } });
      const verb = disabled ? 'disabled' : 'enabled';
      audit({ action: `account.${verb}`, subject, details: { userId: id } });
      for (const workspaceId of workspaceIds) {
        await this.changes.lockWorkspace(change, workspaceId);
        audit({ workspaceId, action: `member.${verb}`, subject, details: { userId: id } });
      }
      if (disabled) {
        await retire(change, account);
        await endSignIns(prisma, id);
        await revokeInvitations(change, { creatorId: id });
      }
      return { account: changed, workspaceIds };
    });
  }
}

import { Injectable } from '@nestjs/common';
import { DEFAULT_JOB, notFound, WaggleError } from '@waggle/contracts';
import { Database, isId, newId, type Prisma } from '@waggle/platform';
import { createAccount, newCredentials, type Typed } from '../accounts/credentials.js';
import { Sessions, type Client, type Session } from '../accounts/sessions.js';
import { roleIn, type Caller, type Membership, type WorkspaceRole } from '../caller.js';
import { Changes, type Change } from '../changes.js';
import { digestOf, digestOfCode, newSecret } from '../tokens/secrets.js';
import { newLabel } from '../typed-text.js';
import { enrol, knownJobs } from './members.js';
import { revokeInvitations, unexpired } from './open-invitations.js';

const HOUR_MS = 3_600_000;
const MAX_HOURS = 365 * 24;
const MAX_USES = 10_000;

export interface InvitationTerms {
  role: WorkspaceRole;
  jobs?: string[] | null;
  expiresInHours?: number | null;
  maxUses?: number | null;
  note?: string | null;
}

const NAMES = {
  creator: { select: { username: true } },
  workspace: { select: { name: true } },
} as const;

function upTo(max: number, name: string, value: number): number {
  if (value >= 1 && value <= max) return value;
  throw new WaggleError('BAD_USER_INPUT', `${name} must be from 1 to ${max}.`);
}

async function findOpen(prisma: Prisma.TransactionClient, code: string) {
  const where = { digest: digestOfCode(code), ...unexpired() };
  const invitation = await prisma.invitation.findFirst({ where, include: NAMES });
  if (invitation) return invitation;
  throw new WaggleError(
    'NOT_FOUND',
    'This invitation is wrong, used up, expired or revoked. Ask for a new one.',
  );
}

@Injectable()
export class Invitations {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly sessions: Sessions,
  ) {}

  /** The code is shown once: only its digest is kept. */
  create(caller: Caller, workspaceId: string, asked: InvitationTerms) {
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const hours = upTo(MAX_HOURS, 'expiresInHours', asked.expiresInHours ?? 7 * 24);
      const terms = {
        role: asked.role,
        jobs: knownJobs(change.policy, asked.jobs ?? [DEFAULT_JOB]),
        maxUses: upTo(MAX_USES, 'maxUses', asked.maxUses ?? 1),
        expiresAt: new Date(Date.now() + hours * HOUR_MS),
      };
      const note = asked.note?.trim() ? newLabel(asked.note) : null;
      const [id, code] = [newId(), newSecret()];
      const { invitation } = change.prisma;
      await invitation.deleteMany({ where: { workspaceId, NOT: unexpired() } });
      await invitation.create({
        data: { ...terms, id, workspaceId, creatorId: caller.id, digest: digestOf(code), note },
      });
      const details = { invitationId: id, ...terms };
      change.audit({ action: 'invitation.created', subject: note ?? '', details });
      return { id, code, expiresAt: terms.expiresAt };
    });
  }

  /** Those that still work, newest first. */
  async list(caller: Caller, workspaceId: string) {
    roleIn(caller, workspaceId, 'ADMIN');
    const open = await this.database.prisma.invitation.findMany({
      where: { workspaceId, ...unexpired() },
      include: NAMES,
      orderBy: { id: 'desc' },
    });
    return open.map((invitation) => ({ ...invitation, invitedBy: invitation.creator.username }));
  }

  revoke(caller: Caller, workspaceId: string, id: string): Promise<void> {
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const revoked = isId(id) && (await revokeInvitations(change, { workspaceId, id }));
      if (!revoked) throw notFound('invitation');
    });
  }

  async offer(code: string) {
    const { workspace, creator, role } = await findOpen(this.database.prisma, code);
    return { workspaceName: workspace.name, invitedBy: creator.username, role };
  }

  /** Creates an account. A refused username or password costs no use. */
  async accept(code: string, typed: Typed, client: Client): Promise<Session> {
    await this.offer(code);
    const credentials = await newCredentials(typed);
    const id = await this.changes.ofAccounts(async (change) => {
      const id = await createAccount(change, credentials);
      await this.redeem(change, code, { id, username: credentials.username });
      return id;
    });
    return this.sessions.open(id, credentials.passwordHash, client);
  }

  join(caller: Caller, code: string): Promise<Membership> {
    return this.changes.ofAccounts((change) => this.redeem(change, code, caller));
  }

  private async redeem(change: Change, code: string, person: Pick<Caller, 'id' | 'username'>) {
    const { prisma } = change;
    const { workspaceId } = await findOpen(prisma, code);
    const policy = await this.changes.lockWorkspace(change, workspaceId);
    // It may have been revoked while we waited for the lock.
    const { id, role, uses, maxUses, workspace, ...invitation } = await findOpen(prisma, code);
    const jobs = invitation.jobs.filter((job) => policy.rulebook.jobs.has(job));
    await enrol(change, person.username, { workspaceId, userId: person.id, role, jobs });

    if (uses + 1 === maxUses) await prisma.invitation.delete({ where: { id } });
    else await prisma.invitation.update({ where: { id }, data: { uses: uses + 1 } });
    change.audit({
      workspaceId,
      actorId: person.id,
      action: 'member.joined',
      subject: person.username,
      details: { userId: person.id, role, jobs, invitationId: id },
    });
    return { workspaceId, workspaceName: workspace.name, role, jobs };
  }
}

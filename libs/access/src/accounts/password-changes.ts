import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, Settings, type Prisma } from '@waggle/platform';
import { Audit } from '../audit/audit.js';
import type { Caller } from '../caller.js';
import { Changes } from '../changes.js';
import { digestOf, digestOfCode, live } from '../tokens/secrets.js';
import { endSignIns, issueToken, revokeApiTokens } from '../tokens/tokens.js';
import { newPassword } from '../typed-text.js';
import { findAccount } from './accounts.js';
import { hashPassword, verifyPassword } from './passwords.js';
import { deviceProof, Sessions, type Client, type Session } from './sessions.js';
import { SignInThrottle } from './sign-in-throttle.js';

function wrongPassword(): WaggleError {
  return new WaggleError('BAD_USER_INPUT', 'The current password is wrong.');
}

async function resetOwner(prisma: Prisma.TransactionClient, code: string) {
  const where = { kind: 'RESET', digest: digestOfCode(code), ...live() } as const;
  const found = await prisma.token.findFirst({ where, select: { user: true } });
  if (found) return found.user;
  throw new WaggleError(
    'NOT_FOUND',
    'This link is wrong, used or expired. Ask an admin of this instance for a new one.',
  );
}

/** The two ways to a new password: with the old one, or with a link from an instance admin. */
@Injectable()
export class PasswordChanges {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly sessions: Sessions,
    private readonly throttle: SignInThrottle,
    private readonly audit: Audit,
    private readonly settings: Settings,
  ) {}

  /** Ends every sign-in but that of `keptToken`. Gives the device's proof for the new password. */
  async change(caller: Caller, old: string, chosen: string, keptToken = ''): Promise<string> {
    newPassword(chosen);
    const { id, username, passwordHash: was } = await findAccount(this.database.prisma, caller.id);
    const about = { actorId: id, subject: username };
    if (!(await this.throttle.checkOwn(id, () => verifyPassword(old, was)))) {
      await this.audit.recordFolded({ ...about, action: 'password.failed' });
      throw wrongPassword();
    }

    const passwordHash = await hashPassword(chosen);
    await this.changes.ofAccounts(async ({ prisma, audit }) => {
      const where = { id, passwordHash: was };
      const { count } = await prisma.user.updateMany({ where, data: { passwordHash } });
      if (count === 0) throw wrongPassword();
      await endSignIns(prisma, id, digestOf(keptToken));
      audit({ ...about, action: 'password.changed' });
    });
    return deviceProof(passwordHash);
  }

  /** Replaces any earlier link. The old password works until the link is used. */
  offerReset(caller: Caller, userId: string): Promise<{ code: string; expiresAt: Date }> {
    return this.changes.inInstance(caller, async ({ prisma, audit }) => {
      const { id, username, disabled } = await findAccount(prisma, userId);
      if (disabled) throw new WaggleError('CONFLICT', 'This account is disabled. Enable it first.');
      await prisma.token.deleteMany({ where: { userId: id, kind: 'RESET' } });
      const ttlMs = this.settings.WAGGLE_RESET_TTL_MS;
      const link = { userId: id, kind: 'RESET', name: 'Reset', issuerId: caller.id } as const;
      const { token } = await issueToken(prisma, link, ttlMs);
      audit({ action: 'password.offered', subject: username, details: { userId: id } });
      return { code: token, expiresAt: new Date(Date.now() + ttlMs) };
    });
  }

  async usernameFor(code: string): Promise<string> {
    return (await resetOwner(this.database.prisma, code)).username;
  }

  /**
   * A reset takes an account back, so it also revokes the API tokens that an intruder may have made.
   * A refused password does not use the link up.
   */
  async reset(code: string, chosen: string, client: Client): Promise<Session> {
    const { id, username } = await resetOwner(this.database.prisma, code);
    const passwordHash = await hashPassword(chosen);
    await this.changes.ofAccounts(async ({ prisma, audit }) => {
      await resetOwner(prisma, code);
      await prisma.user.update({ where: { id }, data: { passwordHash } });
      await endSignIns(prisma, id);
      const details = { revokedTokens: await revokeApiTokens(prisma, id) };
      audit({ actorId: id, action: 'password.reset', subject: username, details });
    });
    return this.sessions.open(id, passwordHash, client);
  }
}

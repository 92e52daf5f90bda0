import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Database, isId, newId, type Prisma } from '@waggle/platform';
import type { Happening } from '../audit/append.js';
import type { Caller } from '../caller.js';
import { Changes } from '../changes.js';
import { newLabel } from '../typed-text.js';
import { digestOf, live, newSecret } from './secrets.js';

type NewToken = Omit<Prisma.TokenCreateManyInput, 'id' | 'digest'>;

export interface ApiToken {
  id: string;
  name: string;
  createdAt: Date;
}

export interface IssuedToken {
  id: string;
  /** Shown once: only its digest is kept. */
  token: string;
}

function apiTokensOf(caller: Caller): Prisma.TokenWhereInput {
  return { userId: caller.id, kind: { in: ['API', 'SETTING', 'TERMINAL'] }, ...live() };
}

/** Also clears away the person's expired tokens. */
export async function issueToken(
  { token: tokens }: Prisma.TransactionClient,
  fields: NewToken,
  ttlMs?: number,
): Promise<IssuedToken> {
  const id = newId();
  const token = newSecret();
  const expiresAt = ttlMs === undefined ? null : new Date(Date.now() + ttlMs);
  await tokens.deleteMany({ where: { userId: fields.userId, expiresAt: { lt: new Date() } } });
  await tokens.create({ data: { ...fields, id, digest: digestOf(token), expiresAt } });
  return { id, token };
}

/** Ends a person's sign-ins, and the links that would give them one. */
export async function endSignIns(
  { token }: Prisma.TransactionClient,
  userId: string,
  keptDigest = '',
): Promise<void> {
  await token.deleteMany({
    where: { userId, kind: { in: ['SESSION', 'SETUP', 'RESET'] }, digest: { not: keptDigest } },
  });
}

/** Those that the person made, and not the instance's own. Gives how many. */
export async function revokeApiTokens(
  { token }: Prisma.TransactionClient,
  userId: string,
): Promise<number> {
  const where = { userId, kind: 'API', revokedAt: null } as const;
  return (await token.updateMany({ where, data: { revokedAt: new Date() } })).count;
}

@Injectable()
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** For the instance's own tokens, which nobody asked for. */
  issue(userId: string, kind: NewToken['kind'], name: string, ttlMs?: number) {
    return issueToken(this.database.prisma, { userId, kind, name }, ttlMs);
  }

  /** Revokes one token on every replica, as its owner's act. False if none matches. */
  async revoke(where: Prisma.TokenWhereInput, action: Happening['action']): Promise<boolean> {
    const found = await this.database.prisma.token.findFirst({
      where: { ...where, revokedAt: null },
      include: { user: true },
    });
    if (!found) return false;
    const { id, kind, name, user } = found;
    return this.changes.run(async ({ prisma, audit }) => {
      const data = { revokedAt: new Date() };
      const { count } = await prisma.token.updateMany({ where: { id, revokedAt: null }, data });
      const subject = kind === 'SESSION' ? user.username : name;
      if (count > 0) audit({ actorId: user.id, action, subject, details: { tokenId: id } });
      return count > 0;
    });
  }

  createApiToken({ id: userId }: Caller, typedName: string): Promise<IssuedToken> {
    return this.changes.quietly(async ({ prisma, audit }) => {
      const name = newLabel(typedName);
      const issued = await issueToken(prisma, { userId, kind: 'API', name });
      const details = { tokenId: issued.id };
      audit({ actorId: userId, action: 'token.created', subject: name, details });
      return issued;
    });
  }

  listApiTokens(caller: Caller): Promise<ApiToken[]> {
    return this.database.prisma.token.findMany({
      where: apiTokensOf(caller),
      select: { id: true, name: true, createdAt: true },
      orderBy: { id: 'desc' },
    });
  }

  async revokeApiToken(caller: Caller, id: string): Promise<void> {
    const revoked =
      isId(id) && (await this.revoke({ ...apiTokensOf(caller), id }, 'token.revoked'));
    if (!revoked) throw notFound('API token');
  }
}

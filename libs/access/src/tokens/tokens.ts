import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Database, isId, newId, type Prisma } from '@waggle/platform';
import type { Caller } from '../caller.js';
import { Invalidation } from '../invalidation.js';
import { newLabel } from '../typed-text.js';
import { digestOf, live, newSecret } from './secrets.js';

type TokenKind = Prisma.TokenCreateManyInput['kind'];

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

@Injectable()
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly invalidation: Invalidation,
  ) {}

  /** Also clears away the person's expired tokens. */
  async issue(userId: string, kind: TokenKind, name: string, ttlMs?: number): Promise<IssuedToken> {
    const { token: tokens } = this.database.prisma;
    const id = newId();
    const token = newSecret();
    const expiresAt = ttlMs === undefined ? null : new Date(Date.now() + ttlMs);
    await tokens.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
    await tokens.create({ data: { id, userId, kind, name, digest: digestOf(token), expiresAt } });
    return { id, token };
  }

  /** Revokes on every replica, and says how many tokens matched. */
  async revoke(where: Prisma.TokenWhereInput): Promise<number> {
    const { count } = await this.database.prisma.token.updateMany({
      where: { ...where, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    if (count > 0) this.invalidation.announce();
    return count;
  }

  async createApiToken(caller: Caller, name: string): Promise<IssuedToken> {
    return this.issue(caller.id, 'API', newLabel(name));
  }

  listApiTokens(caller: Caller): Promise<ApiToken[]> {
    return this.database.prisma.token.findMany({
      where: apiTokensOf(caller),
      select: { id: true, name: true, createdAt: true },
      orderBy: { id: 'desc' },
    });
  }

  async revokeApiToken(caller: Caller, id: string): Promise<void> {
    const revoked = isId(id) && (await this.revoke({ ...apiTokensOf(caller), id }));
    if (!revoked) throw notFound('API token');
  }
}

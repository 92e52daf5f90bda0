import { hash, randomBytes } from 'node:crypto';

/** The prefix lets secret scanners find a token that has leaked. */
export function newSecret(): string {
  return `wgl_${randomBytes(32).toString('base64url')}`;
}

export function digestOf(secret: string): string {
  return hash('sha256', secret);
}

/** The Prisma filter for tokens that still work. */
export function live() {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}

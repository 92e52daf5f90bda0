import { hash, randomBytes } from 'node:crypto';

/** The prefix lets secret scanners find a token that has leaked. */
export function newSecret(): string {
  return `wgl_${randomBytes(32).toString('base64url')}`;
}

export function digestOf(secret: string): string {
  return hash('sha256', secret);
}

/** People paste the code of a link with space around it, or the whole link. */
export function digestOfCode(pasted: string): string {
  return digestOf(pasted.slice(pasted.lastIndexOf('#') + 1).trim());
}

/** The Prisma filter for tokens that still work. */
export function live() {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}

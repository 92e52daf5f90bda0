import { createHmac, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { Database, isId, Settings, storable } from '@waggle/platform';
import { Audit } from '../audit/audit.js';
import type { Caller } from '../caller.js';
import { Changes } from '../changes.js';
import { digestOf, live } from '../tokens/secrets.js';
import { issueToken, Tokens } from '../tokens/tokens.js';
import { usernameKey } from '../typed-text.js';
import type { Typed } from './credentials.js';
import { verifyPassword } from './passwords.js';
import { SignInThrottle } from './sign-in-throttle.js';

export interface Session {
  token: string;
  /** Proves later that this client once knew the password. It grants nothing. */
  device: string;
}

/** Where a sign-in comes from. */
export interface Client {
  address: string;
  userAgent?: string;
  device?: string;
}

export interface OpenSignIn {
  id: string;
  userAgent: string;
  address: string | null;
  createdAt: Date;
  current: boolean;
}

/** Waits for a change of password that is under way, which would miss the new sign-in. */
const STILL_VALID = `
  SELECT username FROM users WHERE id = $1::uuid AND password_hash = $2 AND NOT disabled FOR SHARE`;

export function deviceProof(passwordHash: string, nonce: string = randomUUID()): string {
  return `${nonce}.${createHmac('sha256', passwordHash).update(nonce).digest('base64url')}`;
}

function isDeviceOf(passwordHash: string, proof: string): boolean {
  return digestOf(proof) === digestOf(deviceProof(passwordHash, proof.split('.')[0]));
}

function wrongPassword(): WaggleError {
  return new WaggleError('UNAUTHENTICATED', 'The username or password is wrong.');
}

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly tokens: Tokens,
    private readonly throttle: SignInThrottle,
    private readonly audit: Audit,
    private readonly settings: Settings,
  ) {}

  async signIn({ username, password }: Typed, client: Client): Promise<Session> {
    const key = usernameKey(username) ?? '';
    const user = await this.database.prisma.user.findUnique({ where: { usernameKey: key } });
    const hash = user?.passwordHash;
    const { address, device } = client;
    const known = hash && device && isDeviceOf(hash, device);

    const attempt = { usernameKey: key, address, device: known ? device : undefined };
    const right = await this.throttle.check(attempt, () => verifyPassword(password, hash));
    if (right && hash && !user.disabled) return this.open(user.id, hash, client);

    // What names no account may be a password in the wrong field, so it is not recorded.
    const subject = user?.username ?? '';
    await this.audit.recordFolded(
      { actorId: user?.id, action: 'session.failed', subject, details: { address } },
      this.settings.WAGGLE_SIGN_IN_WINDOW_MS,
    );
    if (!right) throw wrongPassword();
    throw new WaggleError('FORBIDDEN', 'This account is disabled. Ask an admin of this instance.');
  }

  /** For a person who has just proved or chosen their password. */
  open(userId: string, passwordHash: string, { address, userAgent }: Client): Promise<Session> {
    return this.changes.quietly(async ({ prisma, sql, audit }) => {
      const [user] = await sql.query<{ username: string }>(STILL_VALID, [userId, passwordHash]);
      if (!user) throw wrongPassword();
      const { id, token } = await issueToken(
        prisma,
        { userId, kind: 'SESSION', name: storable(userAgent ?? ''), address },
        this.settings.WAGGLE_SESSION_TTL_MS,
      );
      const details = { tokenId: id, address };
      audit({ actorId: userId, action: 'session.opened', subject: user.username, details });
      return { token, device: deviceProof(passwordHash) };
    });
  }

  /** False if the token is not an open sign-in; an API token stays as it is. */
  signOut(token: string): Promise<boolean> {
    return this.tokens.revoke({ kind: 'SESSION', digest: digestOf(token) }, 'session.closed');
  }

  async list(caller: Caller, currentToken = ''): Promise<OpenSignIn[]> {
    const open = await this.database.prisma.token.findMany({
      where: { userId: caller.id, kind: 'SESSION', ...live() },
      orderBy: { id: 'desc' },
    });
    const current = digestOf(currentToken);
    return open.map(({ id, name, address, createdAt, digest }) => ({
      id,
      userAgent: name,
      address,
      createdAt,
      current: digest === current,
    }));
  }

  async revoke(caller: Caller, id: string): Promise<void> {
    const where = { id, userId: caller.id, kind: 'SESSION' } as const;
    const revoked = isId(id) && (await this.tokens.revoke(where, 'session.revoked'));
    if (!revoked) throw notFound('sign-in');
  }
}

import { createHmac, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, Settings } from '@waggle/platform';
import { digestOf } from '../tokens/secrets.js';
import { Tokens } from '../tokens/tokens.js';
import { usernameKey } from '../typed-text.js';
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
  device?: string;
}

function deviceProof(passwordHash: string, nonce: string = randomUUID()): string {
  return `${nonce}.${createHmac('sha256', passwordHash).update(nonce).digest('base64url')}`;
}

function isDeviceOf(passwordHash: string, proof: string): boolean {
  return digestOf(proof) === digestOf(deviceProof(passwordHash, proof.split('.')[0]));
}

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly throttle: SignInThrottle,
    private readonly settings: Settings,
  ) {}

  async signIn(username: string, password: string, client: Client): Promise<Session> {
    const key = usernameKey(username) ?? '';
    const user = await this.database.prisma.user.findUnique({ where: { usernameKey: key } });
    const hash = user?.passwordHash;
    const { address, device } = client;
    const known = hash && device && isDeviceOf(hash, device);

    const attempt = { usernameKey: key, address, device: known ? device : undefined };
    const right = await this.throttle.check(attempt, () => verifyPassword(password, hash));
    if (!right || !hash) {
      throw new WaggleError('UNAUTHENTICATED', 'The username or password is wrong.');
    }
    return this.open(user.id, hash);
  }

  /** For a person who has just proved or chosen their password. */
  async open(userId: string, passwordHash: string): Promise<Session> {
    const ttlMs = this.settings.WAGGLE_SESSION_TTL_MS;
    const { token } = await this.tokens.issue(userId, 'SESSION', 'Sign-in', ttlMs);
    return { token, device: deviceProof(passwordHash) };
  }

  /** False if the token is not an open sign-in; an API token stays as it is. */
  async signOut(token: string): Promise<boolean> {
    return (await this.tokens.revoke({ kind: 'SESSION', digest: digestOf(token) })) > 0;
  }
}

import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, Log, newId, Settings } from '@waggle/platform';
import { Invalidation } from '../invalidation.js';
import { digestOf, live } from '../tokens/secrets.js';
import { Tokens } from '../tokens/tokens.js';
import { newUsername } from '../typed-text.js';
import { hashPassword } from './passwords.js';
import { Sessions, type Session } from './sessions.js';

/** One statement, so that replicas that start together make one admin with one workspace. */
const CREATE_IF_MISSING = `
  WITH admin AS (
    INSERT INTO users (id, username, username_key, instance_admin, first)
    VALUES ($1, 'admin', 'admin', true, true) ON CONFLICT DO NOTHING RETURNING id
  ), workspace AS (
    INSERT INTO workspaces (id, name, first) SELECT $2, 'Workspace', true FROM admin RETURNING id
  )
  INSERT INTO memberships (user_id, workspace_id, role)
  SELECT admin.id, workspace.id, 'ADMIN' FROM admin, workspace`;

function spentCode(): WaggleError {
  return new WaggleError(
    'UNAUTHENTICATED',
    'This set-up link is wrong, used or expired. Sign in, or restart Waggle to get a new link.',
  );
}

/** The account that an instance starts with, and the ways into it that need no password. */
@Injectable()
export class FirstAdmin {
  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly invalidation: Invalidation,
    private readonly sessions: Sessions,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Only the gateway calls this: other services need not be given WAGGLE_ADMIN_TOKEN. */
  async ensure(): Promise<void> {
    await this.database.query(CREATE_IF_MISSING, [newId(), newId()]);
    await this.adoptAdminToken();
  }

  async needsSetup(): Promise<boolean> {
    return (await this.account()).passwordHash === null;
  }

  /** Earlier codes stay valid until one is used, because each replica may have printed its own. */
  async setupCode(): Promise<string | undefined> {
    const { id, passwordHash } = await this.account();
    if (passwordHash !== null) return undefined;
    const code = await this.tokens.issue(id, 'SETUP', 'Set-up', this.settings.WAGGLE_SETUP_TTL_MS);
    return code.token;
  }

  /** A refused username or password does not use the code up. */
  async completeSetup(code: string, username: string, password: string): Promise<Session> {
    const { token, user } = this.database.prisma;
    const found = await token.findFirst({
      where: { kind: 'SETUP', digest: digestOf(code.trim()), ...live() },
    });
    if (!found) throw spentCode();

    const data = { ...newUsername(username), passwordHash: await hashPassword(password) };
    const { userId } = found;
    const { count } = await user.updateMany({ where: { id: userId, passwordHash: null }, data });
    if (count === 0) throw spentCode();

    this.invalidation.announce();
    await this.tokens.revoke({ kind: 'SETUP' });
    return this.sessions.open(userId, data.passwordHash);
  }

  /** An API token for commands on this machine. It replaces the one before. */
  async terminalToken(): Promise<string> {
    const admin = await this.account();
    const { id, token } = await this.tokens.issue(admin.id, 'TERMINAL', 'Terminal');
    await this.database.prisma.token.deleteMany({ where: { kind: 'TERMINAL', id: { not: id } } });
    this.invalidation.announce();
    return token;
  }

  /** A value that a person revoked keeps its row, so that a restart does not bring it back. */
  private async adoptAdminToken(): Promise<void> {
    const { token } = this.database.prisma;
    const value = this.settings.WAGGLE_ADMIN_TOKEN;
    const digest = value === undefined ? '' : digestOf(value);
    const earlier = await token.deleteMany({
      where: { kind: 'SETTING', digest: { not: digest }, revokedAt: null },
    });
    if (earlier.count > 0) this.invalidation.announce();
    if (value === undefined) return;

    const { id: userId } = await this.account();
    await token.createMany({
      data: { id: newId(), userId, kind: 'SETTING', name: 'WAGGLE_ADMIN_TOKEN', digest },
      skipDuplicates: true,
    });
    if ((await token.count({ where: { digest, ...live() } })) === 0) {
      this.log.warn('The value of WAGGLE_ADMIN_TOKEN was revoked. Set a new one.');
    }
  }

  private account() {
    return this.database.prisma.user.findUniqueOrThrow({ where: { first: true } });
  }
}

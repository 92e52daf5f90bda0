import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, Log, newId, Settings } from '@waggle/platform';
import { Changes } from '../changes.js';
import { Invalidation } from '../invalidation.js';
import { digestOf, digestOfCode, live } from '../tokens/secrets.js';
import { Tokens } from '../tokens/tokens.js';
import { checkFree, newCredentials, type Typed } from './credentials.js';
import { Sessions, type Client, type Session } from './sessions.js';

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

const SETTING = 'WAGGLE_ADMIN_TOKEN';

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
    private readonly changes: Changes,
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
    const { passwordHash, disabled } = await this.account();
    return passwordHash === null && !disabled;
  }

  /** Earlier codes stay valid until one is used, because each replica may have printed its own. */
  async setupCode(): Promise<string | undefined> {
    if (!(await this.needsSetup())) return undefined;
    const { id } = await this.account();
    const code = await this.tokens.issue(id, 'SETUP', 'Set-up', this.settings.WAGGLE_SETUP_TTL_MS);
    return code.token;
  }

  /** A refused username or password does not use the code up. */
  async completeSetup(code: string, typed: Typed, client: Client): Promise<Session> {
    const found = await this.database.prisma.token.findFirst({
      where: { kind: 'SETUP', digest: digestOfCode(code), ...live() },
    });
    if (!found) throw spentCode();

    const data = await newCredentials(typed);
    const { userId: id } = found;
    await this.changes.ofAccounts(async ({ prisma, audit }) => {
      await checkFree(prisma, data, id);
      const where = { id, passwordHash: null, disabled: false };
      if ((await prisma.user.updateMany({ where, data })).count === 0) throw spentCode();
      await prisma.token.deleteMany({ where: { kind: 'SETUP' } });
      audit({ actorId: id, action: 'account.created', subject: data.username });
    });
    return this.sessions.open(id, data.passwordHash, client);
  }

  /** An API token of the oldest instance admin, for commands on this machine. It replaces the last. */
  async terminalToken(): Promise<string> {
    const admin = await this.database.prisma.user.findFirstOrThrow({
      where: { instanceAdmin: true, disabled: false },
      orderBy: { createdAt: 'asc' },
    });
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
    await this.changes.quietly(async ({ prisma, audit }) => {
      const data = { id: newId(), userId, kind: 'SETTING', name: SETTING, digest } as const;
      const { count } = await prisma.token.createMany({ data, skipDuplicates: true });
      if (count === 0) return;
      audit({ action: 'token.created', subject: SETTING, details: { tokenId: data.id } });
    });
    if ((await token.count({ where: { digest, ...live() } })) === 0) {
      this.log.warn('The value of WAGGLE_ADMIN_TOKEN was revoked. Set a new one.');
    }
  }

  private account() {
    return this.database.prisma.user.findFirstOrThrow({ where: { first: true } });
  }
}

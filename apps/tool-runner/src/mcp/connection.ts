import { definitionOf, type McpDefinition, type McpServers, type McpTarget } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import type { Held } from '../sandbox/copies.js';
import { ServerFailure } from './failure.js';
import type { Session } from './session.js';
import type { Route } from './transports.js';

export interface Surroundings {
  settings: Settings;
  servers: McpServers;
  routeTo: (server: McpTarget, held: Held) => Promise<Route>;
  onRetired: (connection: Connection) => void;
  onError: (error: unknown) => void;
}

/** A session with the tools that it lists. It opens on first use, and never opens again. */
export class Connection {
  private opened?: Session;
  private opening?: Promise<Session>;
  private listing?: Promise<McpDefinition[]>;
  private listedAt = 0;
  private users = 0;
  private retired = false;
  private idle?: NodeJS.Timeout;
  private readonly held: Held = [];

  constructor(
    readonly server: McpTarget,
    private readonly around: Surroundings,
  ) {}

  /** The tools are those that the server has now, as far as it has told. */
  async use<Result>(
    work: (session: Session, tools: McpDefinition[]) => Result | Promise<Result>,
  ): Promise<Result> {
    this.users++;
    clearTimeout(this.idle);
    try {
      const session = await (this.opening ??= this.open());
      const isOld = Date.now() - this.listedAt > this.around.settings.WAGGLE_MCP_REFRESH_MS;
      if (!this.listing || isOld) this.listing = this.list(session, this.listing);
      return await work(session, await this.listing);
    } finally {
      if (--this.users === 0) this.rest();
    }
  }

  /** The next use lists the tools again. */
  doubtTools(): void {
    this.listedAt = 0;
  }

  /** It takes no more calls, and closes once those under way have ended. */
  retire(): void {
    if (this.retired) return;
    this.retired = true;
    this.around.onRetired(this);
    if (this.users === 0) this.rest();
  }

  async close(): Promise<void> {
    clearTimeout(this.idle);
    await this.opened?.close();
    for (const release of this.held.splice(0)) await release();
  }

  private rest(): void {
    if (this.retired) this.close().catch(this.around.onError);
    else
      this.idle = setTimeout(() => this.retire(), this.around.settings.WAGGLE_MCP_IDLE_MS).unref();
  }

  private async open(): Promise<Session> {
    try {
      const { Session } = await import('./session.js');
      const route = await this.around.routeTo(this.server, this.held);
      this.opened = new Session(route, this.around.settings, {
        onToolsChanged: () => this.relist(),
        onClosed: () => this.retire(),
      });
      await this.opened.connect();
      return this.opened;
    } catch (error) {
      this.retire();
      throw error instanceof WaggleError ? new ServerFailure('unsent', error.message) : error;
    }
  }

  /** One at a time, so that an older list is never stored over a newer one. */
  private async list(session: Session, earlier?: Promise<unknown>): Promise<McpDefinition[]> {
    this.listedAt = Date.now();
    try {
      await earlier;
      const tools = (await session.listTools()).map((tool) => definitionOf(this.server, tool));
      await this.around.servers.recordTools(this.server, tools, session.protocol);
      return tools;
    } catch (error) {
      this.retire();
      throw error;
    }
  }

  private relist(): void {
    if (this.retired) return;
    this.doubtTools();
    this.use(() => undefined).catch(this.around.onError);
  }
}

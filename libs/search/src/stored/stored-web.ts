import { Injectable, Module } from '@nestjs/common';
import { TOOLS_CHANGED, type EngineAccess } from '@waggle/contracts';
import { Cached } from '@waggle/models';
import { Bus, Database, Settings, type Prisma } from '@waggle/platform';

const CHANGED = 'web.changed';

export interface WebSetup {
  engines: EngineAccess[];
  allowedHosts: string[];
}

export async function loadWebSetup(prisma: Prisma.TransactionClient): Promise<WebSetup> {
  const engines = await prisma.searchEngine.findMany({ orderBy: { kind: 'asc' } });
  const hosts = await prisma.allowedHost.findMany({ orderBy: { rule: 'asc' } });
  return {
    engines: engines.map(({ kind, baseUrl, options, sealedKey }) => ({
      kind,
      baseUrl,
      options: options as EngineAccess['options'],
      sealedKey: sealedKey ?? undefined,
    })),
    allowedHosts: hosts.map(({ rule }) => rule),
  };
}

/** What admins have set up, from a cache that every change flushes in every process. */
@Injectable()
export class StoredWeb {
  private readonly cache: Cached<WebSetup>;

  constructor(
    private readonly bus: Bus,
    database: Database,
    settings: Settings,
  ) {
    this.cache = new Cached(() => loadWebSetup(database.prisma), settings.WAGGLE_MODEL_CACHE_MS);
    bus.subscribe(CHANGED, () => this.cache.flush());
    bus.onReconnect(() => this.cache.flush());
  }

  current(): Promise<WebSetup> {
    return this.cache.get();
  }

  /** Call this after committing a change. Tool-runners hear of it before agents ask them anew. */
  async announce(): Promise<void> {
    this.cache.flush();
    this.bus.publish(CHANGED, {});
    this.bus.publish(TOOLS_CHANGED, null);
    await this.bus.subscribed();
  }
}

@Module({ providers: [StoredWeb], exports: [StoredWeb] })
export class StoredWebModule {}

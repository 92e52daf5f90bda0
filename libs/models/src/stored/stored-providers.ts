import { Injectable, Module } from '@nestjs/common';
import { Bus, Database, Settings } from '@waggle/platform';
import { Cached } from '../catalog/cached.js';
import { loadStored, type Stored } from './rows.js';

const CHANGED = 'models.changed';

/** What admins have set up, from a cache that every change flushes in every process. */
@Injectable()
export class StoredProviders {
  private readonly cache: Cached<Stored>;

  constructor(
    private readonly bus: Bus,
    database: Database,
    settings: Settings,
  ) {
    this.cache = new Cached(() => loadStored(database.prisma), settings.WAGGLE_MODEL_CACHE_MS);
    this.onChange(() => this.flush());
  }

  /** Also called when a router starts, whose settings may be new. */
  onChange(listener: () => void): void {
    this.bus.subscribe(CHANGED, listener);
    this.bus.onReconnect(listener);
  }

  current(): Promise<Stored> {
    return this.cache.get();
  }

  flush(): void {
    this.cache.flush();
  }

  /** Call this after committing a change. It resolves once NATS has passed the news on. */
  async announce(): Promise<void> {
    this.flush();
    this.bus.publish(CHANGED, {});
    await this.bus.subscribed();
  }
}

@Module({ providers: [StoredProviders], exports: [StoredProviders] })
export class StoredProvidersModule {}

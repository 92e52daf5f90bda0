import { Injectable, Module } from '@nestjs/common';
import { WaggleError, type ListedModel, type Offering } from '@waggle/contracts';
import { Bus, Settings } from '@waggle/platform';
import { StoredProviders, StoredProvidersModule } from '../stored/stored-providers.js';
import { Cached } from './cached.js';
import { Catalog } from './catalog.js';
import { ENVIRONMENT, parseModelId } from './model-id.js';

/**
 * Lists and checks models for a service that calls none. Only routers need the provider's
 * settings, so it learns of the environment's provider from one of them.
 */
@Injectable()
export class ModelDirectory {
  private readonly fromRouter: Cached<Offering>;

  constructor(
    private readonly stored: StoredProviders,
    bus: Bus,
    settings: Settings,
  ) {
    const ask = () => bus.call('models.environment', {});
    this.fromRouter = new Cached(ask, settings.WAGGLE_MODEL_CACHE_MS);
    stored.onChange(() => this.fromRouter.flush());
  }

  /** Throws UNAVAILABLE if no router has answered yet. */
  environment(): Promise<Offering> {
    return this.fromRouter.get();
  }

  /** Without the environment's provider, if no router has answered yet. */
  async catalog(): Promise<Catalog> {
    const environment = await this.environment().catch((error: unknown) => {
      if (error instanceof WaggleError && error.code === 'UNAVAILABLE') return undefined;
      throw error;
    });
    return new Catalog(await this.stored.current(), environment);
  }

  /** Throws BAD_USER_INPUT unless the id names a model. */
  async check(id: string): Promise<ListedModel> {
    const isPlain = parseModelId(id).providerId === ENVIRONMENT;
    if (isPlain) await this.environment();
    const known = (await this.catalog()).find(id);
    if (known) return known;
    // It may have been added through another gateway a moment ago.
    this.stored.flush();
    return (await this.catalog()).check(id);
  }
}

@Module({
  imports: [StoredProvidersModule],
  providers: [ModelDirectory],
  exports: [ModelDirectory, StoredProvidersModule],
})
export class ModelDirectoryModule {}

import {
  Injectable,
  Module,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import type { ModelTest, Offering, Purpose, RequestOf } from '@waggle/contracts';
import { Secrets, Settings } from '@waggle/platform';
import type { Catalog } from './catalog/catalog.js';
import { probe } from './check.js';
import { ModelPool } from './model-pool.js';
import type { Model } from './model.js';
import { StoredProviders, StoredProvidersModule } from './stored/stored-providers.js';

/** The instance's models, for a service that calls them. Bad settings fail its construction. */
@Injectable()
export class Models implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pool: ModelPool;

  constructor(
    private readonly stored: StoredProviders,
    private readonly settings: Settings,
    secrets: Secrets,
  ) {
    this.pool = new ModelPool(settings, secrets);
  }

  /** What the settings name, without the key. */
  get environment(): Offering {
    return this.pool.environment.offering;
  }

  async catalog(): Promise<Catalog> {
    return (await this.current()).catalog;
  }

  /**
   * The model with this id, or else the default; without any, the offline model. One that has been
   * removed, or whose key cannot be read, fails its calls with the reason. Ask again for each call.
   */
  async get(id?: string): Promise<Model> {
    // It may have been added a moment ago, and the news of that be on its way.
    if (id && !(await this.catalog()).find(id)) this.stored.flush();
    return (await this.current()).get(id);
  }

  /** `usual` serves a purpose that has no model of its own. */
  async forPurpose(purpose: Purpose, usual?: Model): Promise<Model> {
    const pool = await this.current();
    const id = pool.catalog.idFor(purpose);
    return usual && id === pool.catalog.idFor('default') ? usual : pool.get(id);
  }

  async test(request: RequestOf<'models.test'>): Promise<ModelTest> {
    const model =
      'id' in request ? await this.get(request.id) : this.pool.at(request.provider, request.model);
    return probe(model, this.settings);
  }

  onApplicationBootstrap(): Promise<void> {
    return this.stored.announce();
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.close();
  }

  private async current(): Promise<ModelPool> {
    return this.pool.use(await this.stored.current());
  }
}

@Module({ imports: [StoredProvidersModule], providers: [Models], exports: [Models] })
export class ModelsModule {}

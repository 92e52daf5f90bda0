import { PROVIDERS_PAGE, type ListedModel, type ProviderAccess } from '@waggle/contracts';
import { UnreadableSecret, type Secrets, type Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import type { Dispatcher } from 'undici';
import { Catalog } from './catalog/catalog.js';
import { environmentOf, type Environment } from './catalog/environment.js';
import { ModelError, type Model, type ModelInfo } from './model.js';
import { offlineModel } from './offline/offline-model.js';
import type { ProviderClient } from './provider/client.js';
import { storedEndpoint, type Endpoint } from './provider/endpoint.js';
import { ProviderModel } from './provider/provider-model.js';
import { keyOf, type Stored } from './stored/rows.js';

function failing(info: ModelInfo, message: string): Model {
  return { info, call: () => Promise.reject(new ModelError('permanent', message)) };
}

/** Its window is so large that no history is compacted for its sake. */
function missing(id: string): Model {
  const limits = { contextTokens: 100_000_000, maxOutputTokens: 1 };
  return failing(
    { id, name: id, provider: 'none', offline: false, ...limits },
    `The model ${JSON.stringify(id)} has been removed. Choose another, or have it added again under ${PROVIDERS_PAGE}.`,
  );
}

function infoOf({ providerId, ...listed }: ListedModel, endpoint: Endpoint): ModelInfo {
  const { provider, places } = endpoint;
  return { ...listed, provider, offline: false, windowPlace: places.window };
}

/** Turns ids into models that can be called, over one pool of connections. */
export class ModelPool {
  readonly environment: Environment;
  catalog: Catalog;
  private stored?: Stored;
  /** Bounded, because users can name models. */
  private readonly byId = new LRUCache<string, Model>({ max: 500 });
  private dispatcher?: Dispatcher;

  /** Bad settings fail this. */
  constructor(
    private readonly settings: Settings,
    private readonly secrets: Secrets,
  ) {
    this.environment = environmentOf(settings);
    this.catalog = new Catalog(undefined, this.environment.offering);
  }

  use(stored: Stored): this {
    if (stored === this.stored) return this;
    this.stored = stored;
    this.catalog = new Catalog(stored, this.environment.offering);
    this.byId.clear();
    return this;
  }

  /** Never throws: a model that cannot be used says why when it is called. */
  get(named?: string): Model {
    const id = named || this.catalog.idFor('default');
    if (!id) return offlineModel;
    const known = this.byId.get(id);
    if (known) return known;

    const found = this.catalog.find(id);
    if (!found) return missing(id);
    // A fallback at the environment's provider goes when its settings do.
    const listed = { ...found, fallback: found.fallback && this.catalog.find(found.fallback)?.id };
    const provider = this.stored?.providers.find((each) => each.id === listed.providerId);
    const { endpoint } = this.environment;
    const model = provider ? this.at(provider, listed) : endpoint && this.build(endpoint, listed);
    if (model instanceof ProviderModel) this.byId.set(id, model);
    return model ?? missing(id);
  }

  /** A model of a provider that need not have been saved. */
  at(provider: ProviderAccess, listed: ListedModel): Model {
    try {
      return this.build(storedEndpoint(provider, keyOf(this.secrets, provider)), listed);
    } catch (error) {
      if (!(error instanceof UnreadableSecret)) throw error;
      return failing(infoOf(listed, storedEndpoint(provider)), error.message);
    }
  }

  async close(): Promise<void> {
    await this.dispatcher?.destroy();
  }

  private build(endpoint: Endpoint, listed: ListedModel): Model {
    let client: Promise<ProviderClient> | undefined;
    const connect = () => (client ??= this.connect(endpoint));
    return new ProviderModel(infoOf(listed, endpoint), endpoint, this.settings, connect);
  }

  /** The HTTP libraries are slow to load, and a process may never call a model. */
  private async connect(endpoint: Endpoint): Promise<ProviderClient> {
    const { ProviderClient, proxyAgent } = await import('./provider/client.js');
    return new ProviderClient(endpoint, (this.dispatcher ??= proxyAgent()));
  }
}

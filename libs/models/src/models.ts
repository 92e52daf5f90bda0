import { Injectable, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { ModelDescription } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import type { Model } from './model.js';
import { offlineModel } from './offline/offline-model.js';
import { chooseEndpoint, modelInfo, type Endpoint } from './provider/choose.js';
import type { ProviderClient } from './provider/client.js';
import { ProviderModel } from './provider/provider-model.js';

/** The models of the one provider that the settings name. Bad settings fail its construction. */
@Injectable()
export class Models implements OnApplicationShutdown {
  private readonly endpoint?: Endpoint;
  /** Bounded, because users can name models. */
  private readonly byName = new LRUCache<string, Model>({ max: 100 });
  private client?: Promise<ProviderClient>;

  constructor(private readonly settings: Settings) {
    this.endpoint = chooseEndpoint(settings);
    this.get();
  }

  /** The default model, or another at the same provider. Without a provider, the offline model. */
  get(name?: string): Model {
    const { endpoint, settings } = this;
    if (!endpoint) return offlineModel;

    const chosen = name || endpoint.defaultModel;
    let model = this.byName.get(chosen);
    if (!model) {
      const info = modelInfo(settings, endpoint, chosen);
      model = new ProviderModel(info, endpoint, settings, () => this.connect(endpoint));
      this.byName.set(chosen, model);
    }
    return model;
  }

  async onApplicationShutdown(): Promise<void> {
    const client = await this.client?.catch(() => undefined);
    await client?.close();
  }

  /** The HTTP libraries are slow to load, and a process may never call a model. */
  private connect(endpoint: Endpoint): Promise<ProviderClient> {
    this.client ??= import('./provider/client.js').then(
      ({ ProviderClient }) => new ProviderClient(endpoint),
    );
    return this.client;
  }
}

@Module({ providers: [Models], exports: [Models] })
export class ModelsModule {}

/** Throws a `WaggleError` if the settings name a provider only in part. */
export function describeModel(settings: Settings): ModelDescription {
  const { name, provider, offline } = new Models(settings).get().info;
  return { name, provider, offline };
}

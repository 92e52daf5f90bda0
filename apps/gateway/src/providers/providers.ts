import { Injectable } from '@nestjs/common';
import { Changes, type Caller } from '@waggle/access';
import {
  notFound,
  type ListedModel,
  type ListedProvider,
  type ModelTest,
  type RequestOf,
} from '@waggle/contracts';
import { MICRO } from '@waggle/ledger';
import {
  ENVIRONMENT,
  keyOf,
  ModelDirectory,
  modelFrom,
  ProviderEditor,
  providerFrom,
  storedProvider,
  StoredProviders,
  type Edit,
  type ProviderInput,
} from '@waggle/models';
import { Bus, canOpen, Secrets, Settings } from '@waggle/platform';
import type { Provider, ProviderModel } from './provider.types.js';

export interface Draft {
  /** The saved provider that is being edited. */
  id?: string | null;
  input: ProviderInput;
  apiKey?: string | null;
  model: string;
}

function presentModel({ price, ...model }: ListedModel): ProviderModel {
  return {
    ...model,
    inputPrice: price && price.input / MICRO,
    cachedInputPrice: price && price.cachedInput / MICRO,
    outputPrice: price && price.output / MICRO,
  };
}

/** What instance admins see of providers, and do to them. */
@Injectable()
export class Providers {
  constructor(
    private readonly directory: ModelDirectory,
    private readonly stored: StoredProviders,
    private readonly changes: Changes,
    private readonly secrets: Secrets,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  async list(): Promise<Provider[]> {
    return (await this.directory.catalog()).providers.map((provider) => this.present(provider));
  }

  async provider(id: string): Promise<Provider> {
    return this.present(storedProvider(await this.stored.current(), id));
  }

  async model(id: string): Promise<ProviderModel> {
    const model = (await this.directory.catalog()).find(id);
    if (!model) throw notFound('model');
    return presentModel(model);
  }

  /** Commits with its audit entries, and tells every process. */
  async edit<Result>(caller: Caller, work: (editor: ProviderEditor) => Promise<Result>) {
    const environment = await this.directory.environment();
    const result = await this.changes.run(async (change) => {
      const edit: Edit = {
        prisma: change.prisma,
        audit: (entry) => change.audit({ ...entry, actorId: caller.id }),
      };
      return work(await ProviderEditor.open(edit, this.secrets, environment));
    });
    await this.stored.announce();
    return result;
  }

  async testModel(id: string): Promise<ModelTest> {
    return this.askRouter({ id: (await this.directory.check(id)).id });
  }

  /** The key travels sealed, which also shows that the router can read what this gateway stores. */
  async testDraft({ id, input, apiKey, model: name }: Draft): Promise<ModelTest> {
    const before = id ? storedProvider(await this.stored.current(), id) : undefined;
    const provider = providerFrom(this.secrets, input, apiKey, { before });
    return this.askRouter({ provider, model: modelFrom(provider, { name }) });
  }

  private askRouter(request: RequestOf<'models.test'>): Promise<ModelTest> {
    const { WAGGLE_MODEL_TEST_MS: testMs, WAGGLE_SERVER_TIMEOUT_MS: slackMs } = this.settings;
    return this.bus.call('models.test', request, testMs + slackMs);
  }

  private present(provider: ListedProvider): Provider {
    const { id, name, kind, baseUrl, hasKey, models } = provider;
    return {
      id,
      name,
      kind,
      baseUrl,
      hasKey,
      keyUnreadable: !canOpen(() => keyOf(this.secrets, provider)),
      fromEnvironment: id === ENVIRONMENT,
      models: models.map(presentModel),
    };
  }
}

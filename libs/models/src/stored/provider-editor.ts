import {
  notFound,
  PURPOSES,
  WaggleError,
  type ListedModel,
  type Offering,
  type ProviderAccess,
  type Purpose,
} from '@waggle/contracts';
import type { Prisma, Secrets } from '@waggle/platform';
import { Catalog } from '../catalog/catalog.js';
import { ENVIRONMENT, parseModelId } from '../catalog/model-id.js';
import { modelFrom, providerFrom, type ModelInput, type ProviderInput } from './input.js';
import { loadStored, type Stored, type StoredProvider } from './rows.js';

type Key = string | null | undefined;

/** A transaction, and the audit log that commits with it. */
export interface Edit {
  prisma: Prisma.TransactionClient;
  audit(entry: { action: `${string}.${string}`; subject: string; details?: object }): void;
}

function conflict(message: string): WaggleError {
  return new WaggleError('CONFLICT', message);
}

export function storedProvider({ providers }: Stored, id: string): StoredProvider {
  if (id === ENVIRONMENT) {
    throw conflict('This provider comes from the environment. Change its settings, and restart.');
  }
  const provider = providers.find((each) => each.id === id);
  if (!provider) throw notFound('provider');
  return provider;
}

/** Makes one change to the stored providers, while no other can be under way. */
export class ProviderEditor {
  private readonly catalog: Catalog;

  static async open(edit: Edit, secrets: Secrets, environment: Offering): Promise<ProviderEditor> {
    await edit.prisma.$executeRaw`LOCK TABLE providers IN EXCLUSIVE MODE`;
    return new ProviderEditor(edit, secrets, await loadStored(edit.prisma), environment);
  }

  private constructor(
    private readonly edit: Edit,
    private readonly secrets: Secrets,
    private readonly stored: Stored,
    environment: Offering,
  ) {
    this.catalog = new Catalog(stored, environment);
  }

  /** Gives its id. */
  async addProvider(input: ProviderInput, apiKey: Key, model?: ModelInput | null): Promise<string> {
    const provider = this.checkedProvider(input, apiKey);
    await this.edit.prisma.provider.create({ data: provider });
    this.auditProvider('provider.added', provider, provider.sealedKey ? 'entered' : 'none');
    if (model) await this.insertModel(modelFrom(provider, model));
    return provider.id;
  }

  async updateProvider(id: string, input: ProviderInput, apiKey: Key): Promise<string> {
    const before = storedProvider(this.stored, id);
    const provider = this.checkedProvider(input, apiKey, before);
    const { sealedKey = null } = provider;
    await this.edit.prisma.provider.update({ where: { id }, data: { ...provider, sealedKey } });
    const key = sealedKey === before.sealedKey ? 'kept' : 'entered';
    this.auditProvider('provider.changed', provider, sealedKey ? key : 'none');
    return id;
  }

  async removeProvider(id: string): Promise<void> {
    const provider = storedProvider(this.stored, id);
    await this.deleteModels(provider.models);
    await this.edit.prisma.provider.delete({ where: { id } });
    this.auditProvider('provider.removed', provider, 'none');
  }

  /** Gives its id. */
  async addModel(providerId: string, input: ModelInput): Promise<string> {
    const model = modelFrom(storedProvider(this.stored, providerId), input);
    if (this.catalog.find(model.id)) throw conflict(`This provider already has ${model.name}.`);
    await this.insertModel(model);
    return model.id;
  }

  async updateModel(providerId: string, input: ModelInput): Promise<string> {
    const model = modelFrom(storedProvider(this.stored, providerId), input);
    const { name } = this.storedModel(model.id);
    const where = { providerId_name: { providerId, name } };
    await this.edit.prisma.providerModel.update({ where, data: this.rowOf(model) });
    this.auditModel('model.changed', model);
    return model.id;
  }

  removeModel(id: string): Promise<void> {
    return this.deleteModels([this.storedModel(id)]);
  }

  /** Without a model, the purpose goes back to its default. */
  choose(purpose: Purpose, id: string | null | undefined): Promise<void> {
    return this.record(purpose, id ? this.catalog.check(id).id : null);
  }

  private checkedProvider(input: ProviderInput, apiKey: Key, before?: StoredProvider) {
    const others = this.stored.providers.filter((other) => other !== before);
    const provider = providerFrom(this.secrets, input, apiKey, { before, others });
    if (others.some(({ name }) => name.toLowerCase() === provider.name.toLowerCase())) {
      throw conflict(`There is already a provider named ${provider.name}. Choose another name.`);
    }
    return provider;
  }

  private storedModel(id: string): ListedModel {
    const { models } = storedProvider(this.stored, parseModelId(id).providerId);
    const model = models.find((each) => each.id === id);
    if (!model) throw notFound('model');
    return model;
  }

  private rowOf({
    providerId,
    name,
    contextTokens,
    maxOutputTokens,
    price,
    fallback,
  }: ListedModel) {
    return {
      providerId,
      name,
      contextTokens,
      maxOutputTokens,
      inputPrice: price?.input ?? null,
      cachedInputPrice: price?.cachedInput ?? null,
      outputPrice: price?.output ?? null,
      fallback: fallback ? this.catalog.check(fallback).id : null,
    };
  }

  /** An instance's first model becomes its default, and stays so whatever is added later. */
  private async insertModel(model: ListedModel): Promise<void> {
    await this.edit.prisma.providerModel.create({ data: this.rowOf(model) });
    this.auditModel('model.added', model);
    if (this.catalog.idFor('default')) return;
    await this.record('default', model.id);
  }

  /** Conversations must not move to another provider without someone choosing that. */
  private async deleteModels(models: ListedModel[]): Promise<void> {
    const { prisma } = this.edit;
    const ids = models.map(({ id }) => id);
    const others = this.catalog.models.filter(({ id }) => !ids.includes(id));
    const standard = this.catalog.idFor('default');
    if (standard && ids.includes(standard) && others.length > 0) {
      throw conflict(`${standard} is the default model. Choose another default first.`);
    }
    for (const model of models) {
      const { providerId, name } = model;
      await prisma.providerModel.delete({ where: { providerId_name: { providerId, name } } });
      this.auditModel('model.removed', model);
    }
    for (const purpose of PURPOSES) {
      if (ids.includes(this.stored.choices[purpose] ?? '')) await this.record(purpose, null);
    }
    await prisma.providerModel.updateMany({
      where: { fallback: { in: ids } },
      data: { fallback: null },
    });
    for (const other of others.filter(({ fallback = '' }) => ids.includes(fallback))) {
      this.auditModel('model.changed', { ...other, fallback: undefined });
    }
  }

  private async record(purpose: Purpose, model: string | null): Promise<void> {
    await this.edit.prisma.modelChoice.deleteMany({ where: { purpose } });
    if (model) await this.edit.prisma.modelChoice.create({ data: { purpose, model } });
    this.edit.audit({ action: 'model.chosen', subject: purpose, details: { model } });
  }

  private auditProvider(
    action: `provider.${string}`,
    { id, name, kind, baseUrl }: ProviderAccess,
    key: 'entered' | 'kept' | 'none',
  ): void {
    this.edit.audit({ action, subject: name, details: { id, kind, baseUrl, key } });
  }

  private auditModel(action: `model.${string}`, model: ListedModel): void {
    const { id, contextTokens, maxOutputTokens, price, fallback } = model;
    const details = { contextTokens, maxOutputTokens, price, fallback };
    this.edit.audit({ action, subject: id, details });
  }
}

import {
  PROVIDERS_PAGE,
  type ListedModel,
  type ListedProvider,
  type Offering,
  type ProviderAccess,
} from '@waggle/contracts';
import type { Prisma, Secrets } from '@waggle/platform';
import { modelId } from '../catalog/model-id.js';

export interface StoredProvider extends ListedProvider, ProviderAccess {}

export interface Stored extends Offering {
  providers: StoredProvider[];
}

function modelOf(row: Prisma.ProviderModelGetPayload<object>): ListedModel {
  const { providerId, name, contextTokens, maxOutputTokens, fallback } = row;
  const price = {
    input: Number(row.inputPrice),
    cachedInput: Number(row.cachedInputPrice),
    output: Number(row.outputPrice),
  };
  return {
    id: modelId(providerId, name),
    providerId,
    name,
    contextTokens,
    maxOutputTokens,
    price: row.inputPrice === null ? undefined : price,
    fallback: fallback ?? undefined,
  };
}

/** Oldest first. */
export async function loadStored(prisma: Prisma.TransactionClient): Promise<Stored> {
  const rows = await prisma.provider.findMany({
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
    include: { models: { orderBy: [{ createdAt: 'asc' }, { name: 'asc' }] } },
  });
  const choices = await prisma.modelChoice.findMany();
  return {
    providers: rows.map(({ id, name, kind, baseUrl, sealedKey, models }) => ({
      id,
      name,
      kind,
      baseUrl,
      hasKey: sealedKey !== null,
      sealedKey: sealedKey ?? undefined,
      models: models.map(modelOf),
    })),
    choices: Object.fromEntries(choices.map(({ purpose, model }) => [purpose, model])),
  };
}

/** A key opens only for the provider and the address that it was entered for. */
function keyContext({ id, kind, baseUrl }: ProviderAccess): string {
  return JSON.stringify(['provider', id, kind, baseUrl]);
}

export function withKey(secrets: Secrets, provider: ProviderAccess, key: string): ProviderAccess {
  return { ...provider, sealedKey: key ? secrets.seal(key, keyContext(provider)) : undefined };
}

/** Throws an `UnreadableSecret`. */
export function keyOf(secrets: Secrets, provider: ProviderAccess): string | undefined {
  const what = `The key of ${provider.name} (see ${PROVIDERS_PAGE})`;
  return provider.sealedKey && secrets.open(provider.sealedKey, keyContext(provider), what);
}

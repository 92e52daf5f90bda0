import type { ListedModel, ProviderAccess } from '@waggle/contracts';
import type { Secrets } from '@waggle/platform';
import { ENVIRONMENT, MODEL_NAME, modelId } from '../catalog/model-id.js';
import { addressFault, defaultLimits, microPrice, refuse } from '../provider/setup-rules.js';
import { PRESETS, presetOf } from '../provider/presets.js';
import { withKey } from './rows.js';

const NAME = /^[^\p{Cc}\p{Cs}]{1,100}$/u;
const KEY = /^[!-~]{0,8000}$/;
const LONGEST_URL = 2000;
const LONGEST_ID = 40;
const HIGHEST_PRICE = 1_000_000;

export interface ProviderInput {
  name: string;
  kind: string;
  /** The default is the usual address of the kind. */
  baseUrl?: string | null;
}

/** Prices are in money per million tokens. */
export interface ModelInput {
  name: string;
  contextTokens?: number | null;
  maxOutputTokens?: number | null;
  inputPrice?: number | null;
  cachedInputPrice?: number | null;
  outputPrice?: number | null;
  fallback?: string | null;
}

/** Without the spaces and invisible characters that come along when text is pasted. */
export function pasted(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').trim();
}

export function checkedAddress(typed: string): string {
  const url = typed.length <= LONGEST_URL && URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    refuse('The base URL must start with https:// or http://, as in http://localhost:8000/v1.');
  }
  const fault = addressFault(url, 'its own field');
  if (fault) refuse(`The base URL ${fault}`);
  return url.origin + url.pathname.replace(/\/+$/, '');
}

type Destination = Pick<ProviderAccess, 'kind' | 'baseUrl' | 'sealedKey'>;

/** The key that was typed, which is empty for none. Nothing means that the stored one stays. */
export function checkedKey(
  apiKey: string | null | undefined,
  { kind, baseUrl }: Destination,
  before?: Destination,
): string | undefined {
  if (apiKey == null && before?.sealedKey) {
    if (before.baseUrl === baseUrl && before.kind === kind) return undefined;
    refuse('Enter the key again: a stored key is never sent to another base URL or kind.');
  }
  const key = pasted(apiKey ?? '');
  if (!KEY.test(key)) refuse('A key has no spaces or non-ASCII characters. Paste the key alone.');
  return key;
}

function newProviderId(name: string, kind: string, taken: string[]): string {
  const words = (text: string) =>
    text
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-');
  const stem = (words(name.normalize('NFKD').replace(/\p{M}/gu, '')) ?? words(kind) ?? '').slice(
    0,
    LONGEST_ID,
  );
  let id = stem;
  for (let count = 2; id === ENVIRONMENT || taken.includes(id); count++) id = `${stem}-${count}`;
  return id;
}

/**
 * A provider as the form describes it, with its key sealed. A missing `apiKey` keeps the key that
 * it had before, but only for the same address; an empty one means none.
 */
export function providerFrom(
  secrets: Secrets,
  input: ProviderInput,
  apiKey: string | null | undefined,
  { before, others = [] }: { before?: ProviderAccess; others?: ProviderAccess[] },
): ProviderAccess {
  const { kind } = input;
  const name = input.name.trim();
  if (!NAME.test(name)) refuse("A provider's name has 1 to 100 characters, on one line.");
  if (!Object.hasOwn(PRESETS, kind)) {
    refuse(`The kind must be one of ${Object.keys(PRESETS).join(', ')}.`);
  }
  const preset = presetOf(kind);
  const baseUrl = checkedAddress(pasted(input.baseUrl ?? '') || (preset.baseUrl ?? ''));
  const id =
    before?.id ??
    newProviderId(
      name,
      kind,
      others.map((other) => other.id),
    );
  const provider = { id, name, kind, baseUrl };

  const key = checkedKey(apiKey, provider, before);
  if (key === undefined) return { ...provider, sealedKey: before?.sealedKey };
  if (!key && !preset.selfHosted && preset.host?.test(new URL(baseUrl).host)) {
    refuse(`${preset.label} needs a key.`);
  }
  return withKey(secrets, provider, key);
}

function priceFrom({ inputPrice, cachedInputPrice, outputPrice }: ModelInput) {
  const given = [inputPrice, cachedInputPrice, outputPrice].filter((price) => price != null);
  if (given.length === 0) return undefined;
  if (inputPrice == null || outputPrice == null) {
    refuse('Give both the input and the output price, or no price.');
  }
  if (given.some((price) => price < 0 || price > HIGHEST_PRICE)) {
    refuse('A price is a number from 0 to 1,000,000, for a million tokens.');
  }
  return microPrice(inputPrice, cachedInputPrice ?? undefined, outputPrice);
}

export function modelFrom(provider: { id: string; kind: string }, input: ModelInput): ListedModel {
  const name = pasted(input.name);
  if (!MODEL_NAME.test(name)) {
    refuse("A model's name is what the provider calls it: up to 200 ASCII characters, no spaces.");
  }
  const limits = defaultLimits(provider.kind, input.contextTokens, input.maxOutputTokens);
  if (limits.contextTokens < 256 || limits.contextTokens > 100_000_000) {
    refuse('The context size is from 256 to 100,000,000 tokens.');
  }
  if (limits.maxOutputTokens < 1 || limits.maxOutputTokens >= limits.contextTokens) {
    refuse(
      `The output limit is at least 1, and below the context size of ${limits.contextTokens}.`,
    );
  }
  const id = modelId(provider.id, name);
  const fallback = input.fallback || undefined;
  if (fallback === id) refuse('A model cannot be its own fallback.');
  return { id, providerId: provider.id, name, ...limits, price: priceFrom(input), fallback };
}

import { PROVIDERS_PAGE, type ProviderAccess } from '@waggle/contracts';

/** Where calls go. */
export interface Endpoint {
  /** The kind of provider. */
  provider: string;
  /** What errors call it. */
  label: string;
  baseUrl: string;
  apiKey?: string;
  /** Where each thing is set, as in "Check ...". */
  places: Record<'key' | 'address' | 'modelAndAddress' | 'window' | 'all', string>;
  /** The `openai` client adds headers from the environment, which are for its provider alone. */
  fromEnvironment: boolean;
}

export function placesInSettings(prefix: 'OPENAI' | 'DEEPSEEK'): Endpoint['places'] {
  return {
    key: `${prefix}_API_KEY`,
    address: `${prefix}_BASE_URL`,
    modelAndAddress: `WAGGLE_MODEL, and ${prefix}_BASE_URL, which usually ends in /v1`,
    window: 'WAGGLE_MODEL_CONTEXT_TOKENS',
    all: 'the model settings with "waggle doctor"',
  };
}

const PLACES_ON_PAGE: Endpoint['places'] = {
  key: `its key under ${PROVIDERS_PAGE}`,
  address: `its base URL under ${PROVIDERS_PAGE}`,
  modelAndAddress: `the model's name and the base URL, which usually ends in /v1, under ${PROVIDERS_PAGE}`,
  window: `the context size under ${PROVIDERS_PAGE}`,
  all: `the model under ${PROVIDERS_PAGE}`,
};

export function storedEndpoint({ kind, name, baseUrl }: ProviderAccess, apiKey?: string): Endpoint {
  const places = PLACES_ON_PAGE;
  return { provider: kind, label: name, baseUrl, apiKey, places, fromEnvironment: false };
}

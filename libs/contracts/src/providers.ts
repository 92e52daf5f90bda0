/** Where admins set providers up, as messages name it. */
export const PROVIDERS_PAGE = 'Instance > Providers';

export const PURPOSES = ['default', 'fast', 'code'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** Micro-units of money per million tokens. */
export interface Price {
  input: number;
  cachedInput: number;
  output: number;
}

export interface ListedModel {
  /** The string that names it wherever a model is chosen. */
  id: string;
  providerId: string;
  /** What its provider calls it. */
  name: string;
  contextTokens: number;
  maxOutputTokens: number;
  price?: Price;
  /** The id of the model that takes a run over when this one fails. */
  fallback?: string;
}

/** What it takes to call a provider that an admin entered. */
export interface ProviderAccess {
  id: string;
  name: string;
  kind: string;
  baseUrl: string;
  sealedKey?: string;
}

export interface ListedProvider extends Omit<ProviderAccess, 'sealedKey'> {
  hasKey: boolean;
  models: ListedModel[];
}

/** What the environment, or the database, has to offer. */
export interface Offering {
  providers: ListedProvider[];
  choices: Partial<Record<Purpose, string>>;
}

export interface ModelTest {
  ok: boolean;
  message: string;
  /** Until the first token, or the failure. */
  durationMs: number;
}

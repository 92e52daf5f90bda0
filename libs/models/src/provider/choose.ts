import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import type { ModelInfo, Price } from '../model.js';
import { PRESETS, providerAt, type ProviderName } from './presets.js';

const DEFAULT_OUTPUT_TOKENS = 8192;

/** Where calls go. `prefix` starts the names of the settings that it came from. */
export interface Endpoint {
  provider: ProviderName;
  baseUrl: string;
  apiKey?: string;
  prefix: 'OPENAI' | 'DEEPSEEK';
  defaultModel: string;
}

/** Nothing, when no provider is set. Throws if the settings name one only in part. */
export function chooseEndpoint(settings: Settings): Endpoint | undefined {
  const named = settings.WAGGLE_PROVIDER;
  if (named === 'offline') return undefined;

  // A key goes only to the address of its own pair of settings.
  const prefix = prefersDeepSeek(settings) ? 'DEEPSEEK' : 'OPENAI';
  const apiKey = settings[`${prefix}_API_KEY`];
  const givenUrl = settings[`${prefix}_BASE_URL`];
  if (!named && !apiKey && !givenUrl) return undefined;

  const implied = givenUrl ? providerAt(givenUrl) : 'openai';
  const provider = named ?? (prefix === 'DEEPSEEK' ? 'deepseek' : implied);
  const preset = PRESETS[provider];
  const baseUrl = givenUrl ?? preset.baseUrl;
  if (!baseUrl) refuse(`OPENAI_BASE_URL must be set when WAGGLE_PROVIDER is ${provider}.`);

  const { username, password, search, pathname } = new URL(baseUrl);
  if (username || password || search) {
    refuse(`${prefix}_BASE_URL must hold no password or query. Put the key in ${prefix}_API_KEY.`);
  }
  if (/\/chat\/completions\/?$/.test(pathname))
    refuse(`${prefix}_BASE_URL must end before /chat/completions.`);
  if (!apiKey && !givenUrl && !preset.selfHosted) {
    const name = provider === 'deepseek' ? 'DEEPSEEK_API_KEY' : 'OPENAI_API_KEY';
    refuse(`${name} must be set to your ${preset.label} key.`);
  }
  const defaultModel = settings.WAGGLE_MODEL ?? preset.defaultModel;
  if (!defaultModel) {
    refuse(
      `WAGGLE_MODEL must be set to the name of a model at ${new URL(baseUrl).host}. ` +
        'To start without a language model, set WAGGLE_PROVIDER=offline.',
    );
  }
  return { provider, baseUrl, apiKey, prefix, defaultModel };
}

function prefersDeepSeek(settings: Settings): boolean {
  if (!settings.DEEPSEEK_API_KEY && !settings.DEEPSEEK_BASE_URL) return false;
  if (settings.WAGGLE_PROVIDER) return settings.WAGGLE_PROVIDER === 'deepseek';
  if (settings.OPENAI_BASE_URL) return false;
  return !settings.OPENAI_API_KEY || (settings.WAGGLE_MODEL?.startsWith('deepseek') ?? true);
}

export function modelInfo(settings: Settings, endpoint: Endpoint, name: string): ModelInfo {
  const preset = PRESETS[endpoint.provider];
  const contextTokens = settings.WAGGLE_MODEL_CONTEXT_TOKENS ?? preset.contextTokens;
  const maxOutputTokens =
    settings.WAGGLE_MODEL_OUTPUT_TOKENS ??
    Math.min(preset.outputTokens ?? DEFAULT_OUTPUT_TOKENS, Math.floor(contextTokens / 4));
  if (maxOutputTokens >= contextTokens) {
    refuse(
      `WAGGLE_MODEL_OUTPUT_TOKENS must be less than WAGGLE_MODEL_CONTEXT_TOKENS (${contextTokens}).`,
    );
  }
  const price = name === endpoint.defaultModel ? priceIn(settings) : undefined;
  const { provider } = endpoint;
  return { name, provider, offline: false, contextTokens, maxOutputTokens, price };
}

function priceIn(settings: Settings): Price | undefined {
  const input = settings.WAGGLE_MODEL_INPUT_PRICE;
  const cached = settings.WAGGLE_MODEL_CACHED_INPUT_PRICE;
  const output = settings.WAGGLE_MODEL_OUTPUT_PRICE;
  if ((input ?? cached ?? output) === undefined) return undefined;
  if (input === undefined || output === undefined) {
    refuse('WAGGLE_MODEL_INPUT_PRICE and WAGGLE_MODEL_OUTPUT_PRICE must both be set, or no price.');
  }
  const micro = (price: number) => Math.round(price * 1_000_000);
  return { input: micro(input), cachedInput: micro(cached ?? input), output: micro(output) };
}

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

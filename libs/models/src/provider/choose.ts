import type { Price } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { placesInSettings, type Endpoint } from './endpoint.js';
import { PRESETS, providerAt, type ProviderName } from './presets.js';
import { addressFault, defaultLimits, microPrice, refuse } from './setup-rules.js';

interface ChosenEndpoint extends Endpoint {
  provider: ProviderName;
  defaultModel: string;
}

/** Nothing, when no provider is set. Throws if the settings name one only in part. */
export function chooseEndpoint(settings: Settings): ChosenEndpoint | undefined {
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

  const fault = addressFault(new URL(baseUrl), `${prefix}_API_KEY`);
  if (fault) refuse(`${prefix}_BASE_URL ${fault}`);
  if (!apiKey && !givenUrl && !preset.selfHosted) {
    const name = provider === 'deepseek' ? 'DEEPSEEK_API_KEY' : 'OPENAI_API_KEY';
    refuse(`${name} must be set to your ${preset.label} key.`);
  }
  const defaultModel = settings.WAGGLE_MODEL ?? preset.defaultModel;
  if (!defaultModel) {
    refuse(
      `WAGGLE_MODEL must be set to the name of a model at ${new URL(baseUrl).host}. ` +
        'To start without this provider, set WAGGLE_PROVIDER=offline.',
    );
  }
  const places = placesInSettings(prefix);
  const { label } = preset;
  return { provider, label, baseUrl, apiKey, places, fromEnvironment: true, defaultModel };
}

function prefersDeepSeek(settings: Settings): boolean {
  if (!settings.DEEPSEEK_API_KEY && !settings.DEEPSEEK_BASE_URL) return false;
  if (settings.WAGGLE_PROVIDER) return settings.WAGGLE_PROVIDER === 'deepseek';
  if (settings.OPENAI_BASE_URL) return false;
  return !settings.OPENAI_API_KEY || (settings.WAGGLE_MODEL?.startsWith('deepseek') ?? true);
}

export function limitsIn(settings: Settings, kind: ProviderName) {
  const { WAGGLE_MODEL_CONTEXT_TOKENS: window, WAGGLE_MODEL_OUTPUT_TOKENS: output } = settings;
  const { contextTokens, maxOutputTokens } = defaultLimits(kind, window, output);
  if (maxOutputTokens >= contextTokens) {
    refuse(
      `WAGGLE_MODEL_OUTPUT_TOKENS must be less than WAGGLE_MODEL_CONTEXT_TOKENS (${contextTokens}).`,
    );
  }
  return { contextTokens, maxOutputTokens };
}

export function priceIn(settings: Settings): Price | undefined {
  const input = settings.WAGGLE_MODEL_INPUT_PRICE;
  const cached = settings.WAGGLE_MODEL_CACHED_INPUT_PRICE;
  const output = settings.WAGGLE_MODEL_OUTPUT_PRICE;
  if ((input ?? cached ?? output) === undefined) return undefined;
  if (input === undefined || output === undefined) {
    refuse('WAGGLE_MODEL_INPUT_PRICE and WAGGLE_MODEL_OUTPUT_PRICE must both be set, or no price.');
  }
  return microPrice(input, cached, output);
}

import type { ListedModel, Offering } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { chooseEndpoint, limitsIn, priceIn } from '../provider/choose.js';
import type { Endpoint } from '../provider/endpoint.js';
import { PRESETS } from '../provider/presets.js';
import { ENVIRONMENT, modelId } from './model-id.js';

/** The provider that the settings name. Only `endpoint` holds its key. */
export interface Environment {
  endpoint?: Endpoint;
  offering: Offering;
}

/** Throws a `WaggleError` if the settings name a provider only in part. */
export function environmentOf(settings: Settings): Environment {
  const endpoint = chooseEndpoint(settings);
  if (!endpoint) return { offering: { providers: [], choices: {} } };

  const { provider: kind, baseUrl, apiKey, defaultModel } = endpoint;
  const { WAGGLE_FAST_MODEL: fast, WAGGLE_CODE_MODEL: code } = settings;
  const idOf = (name: string) => modelId(ENVIRONMENT, name);
  const names = new Set([defaultModel, fast ?? defaultModel, code ?? defaultModel]);
  const models = [...names].map((name): ListedModel => ({
    id: idOf(name),
    providerId: ENVIRONMENT,
    name,
    ...limitsIn(settings, kind),
    price: name === defaultModel ? priceIn(settings) : undefined,
  }));
  const name = kind === 'compatible' ? 'Environment' : PRESETS[kind].label;
  const provider = { id: ENVIRONMENT, name, kind, baseUrl, hasKey: !!apiKey, models };
  const choices = {
    default: idOf(defaultModel),
    fast: fast && idOf(fast),
    code: code && idOf(code),
  };
  return { endpoint, offering: { providers: [provider], choices } };
}

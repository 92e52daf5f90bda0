import { WaggleError, type Price } from '@waggle/contracts';
import { presetOf } from './presets.js';

const DEFAULT_OUTPUT_TOKENS = 8192;

/** Completes a sentence about the address. */
export function addressFault(url: URL, keyPlace: string): string | undefined {
  if (url.username || url.password || url.search) {
    return `must hold no password or query. Put the key in ${keyPlace}.`;
  }
  if (/\/chat\/completions\/?$/.test(url.pathname)) return 'must end before /chat/completions.';
  return undefined;
}

/** Fills in what is not given, from the kind of provider. */
export function defaultLimits(kind: string, window?: number | null, output?: number | null) {
  const preset = presetOf(kind);
  const contextTokens = window ?? preset.contextTokens;
  const maxOutputTokens =
    output ?? Math.min(preset.outputTokens ?? DEFAULT_OUTPUT_TOKENS, Math.floor(contextTokens / 4));
  return { contextTokens, maxOutputTokens };
}

export function microPrice(input: number, cached: number | undefined, output: number): Price {
  const micro = (price: number) => Math.round(price * 1_000_000);
  return { input: micro(input), cachedInput: micro(cached ?? input), output: micro(output) };
}

export function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

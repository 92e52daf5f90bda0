import type { Settings } from '@waggle/platform';

export type ProviderName = Exclude<NonNullable<Settings['WAGGLE_PROVIDER']>, 'offline'>;
export type ThinkingField = 'reasoning_content' | 'reasoning';

/** How one provider departs from plain chat completions. */
export interface Preset {
  label: string;
  baseUrl?: string;
  /** Matches the `host:port` of the provider's own addresses. */
  host?: RegExp;
  /** Run by the user: it may need no key, and may leave raw thinking tags in the text. */
  selfHosted?: boolean;
  defaultModel?: string;
  contextTokens: number;
  outputTokens?: number;
  outputField?: 'max_completion_tokens';
  /** The name under which earlier thinking is sent back. */
  thinkingField?: ThinkingField;
  /** With tools on offer, every earlier assistant message needs that field, even if empty. */
  needsThinking?: boolean;
  /** The first tool call of every assistant message needs a thought signature. */
  needsSignature?: boolean;
  ignoresToolChoice?: boolean;
  /** Models that refuse tools unless reasoning is switched off. */
  toolsWithoutReasoning?: RegExp;
}

export const PRESETS: Record<ProviderName, Preset> = {
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    host: /(^|\.)api\.openai\.com$|\.openai\.azure\.com$/,
    contextTokens: 128_000,
    outputTokens: 16_384,
    outputField: 'max_completion_tokens',
    toolsWithoutReasoning: /^gpt-(5\.6|6-sol)/,
  },
  deepseek: {
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    host: /^api\.deepseek\.com$/,
    defaultModel: 'deepseek-flash',
    contextTokens: 1_000_000,
    outputTokens: 32_768,
    thinkingField: 'reasoning_content',
    needsThinking: true,
  },
  qwen: {
    label: 'Qwen',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    host: /^dashscope(-\w+)?\.aliyuncs\.com$/,
    defaultModel: 'qwen3.8-flash',
    contextTokens: 128_000,
    thinkingField: 'reasoning_content',
  },
  ollama: {
    label: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    host: /:11434$/,
    selfHosted: true,
    // Ollama's smallest default. Past its window it drops old messages and reports nothing.
    contextTokens: 4096,
    thinkingField: 'reasoning',
    ignoresToolChoice: true,
  },
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    host: /(^|\.)openrouter\.ai$/,
    contextTokens: 128_000,
    thinkingField: 'reasoning',
  },
  gemini: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai/',
    host: /^generativelanguage\.googleapis\.com$/,
    contextTokens: 1_000_000,
    outputTokens: 16_384,
    needsSignature: true,
  },
  anthropic: {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1/',
    host: /^api\.anthropic\.com$/,
    contextTokens: 200_000,
  },
  'llama.cpp': {
    label: 'llama.cpp',
    baseUrl: 'http://localhost:8080/v1',
    selfHosted: true,
    contextTokens: 32_768,
    thinkingField: 'reasoning_content',
  },
  vllm: {
    label: 'vLLM',
    baseUrl: 'http://localhost:8000/v1',
    selfHosted: true,
    contextTokens: 32_768,
    thinkingField: 'reasoning',
  },
  compatible: { label: 'The model provider', selfHosted: true, contextTokens: 128_000 },
};

/** A stored description may name a provider that this release does not know. */
export function presetOf(provider: string): Preset {
  return Object.hasOwn(PRESETS, provider) ? PRESETS[provider as ProviderName] : PRESETS.compatible;
}

export function providerAt(baseUrl: string): ProviderName {
  const { host } = new URL(baseUrl);
  const names = Object.keys(PRESETS) as ProviderName[];
  return names.find((name) => PRESETS[name].host?.test(host)) ?? 'compatible';
}

import { z } from 'zod';
import { PROVIDERS_PAGE } from './providers.js';
import { ToolCall } from './tools.js';

const tokens = z.int32().min(0);

/** Cached tokens are part of the input, and reasoning tokens part of the output. */
export const TokenUsage = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cachedTokens: tokens.optional(),
  reasoningTokens: tokens.optional(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

/** What a model said in one call. */
export const Utterance = z.object({
  text: z.string(),
  thinking: z.string().optional(),
  toolCalls: z.array(ToolCall).optional(),
  /** Provider data that must be sent back unchanged with the message. */
  extra: z.unknown().optional(),
});
export type Utterance = z.infer<typeof Utterance>;

/** The model behind a service, as told to users. Holds no key. */
export const ModelDescription = z.object({
  /** What names it where a model is chosen. The offline model has none. */
  id: z.string().optional(),
  name: z.string(),
  provider: z.string(),
  /** True for the rule-based stand-in, which is no language model. */
  offline: z.boolean(),
});
export type ModelDescription = z.infer<typeof ModelDescription>;

export const OFFLINE_NOTICE =
  'Waggle is using its offline model, which is not a language model: it follows fixed rules to ' +
  `search your files and quote them. Connect a real one in the web UI, under ${PROVIDERS_PAGE}. ` +
  'Or set DEEPSEEK_API_KEY, or OPENAI_BASE_URL, OPENAI_API_KEY and WAGGLE_MODEL, in .env and restart.';

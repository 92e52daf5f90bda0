import { z } from 'zod';
import { amount, apiKey, choice, milliseconds, url, whole } from './setting.js';

export const modelSettings = {
  OPENAI_API_KEY: apiKey()
    .optional()
    .describe('The key of any OpenAI-compatible provider. A local server may need none.'),
  OPENAI_BASE_URL: url('https', 'http')
    .optional()
    .describe('Its address, up to but without /chat/completions. It usually ends in /v1.'),
  DEEPSEEK_API_KEY: apiKey().optional().describe('A DeepSeek key, which is enough by itself.'),
  DEEPSEEK_BASE_URL: url('https', 'http').optional().describe('Another address for DeepSeek.'),
  WAGGLE_PROVIDER: choice(
    'openai',
    'deepseek',
    'qwen',
    'ollama',
    'openrouter',
    'gemini',
    'anthropic',
    'llama.cpp',
    'vllm',
    'compatible',
    'offline',
  )
    .optional()
    .describe('The kind of provider, where its address does not tell. "offline" means none.'),
  WAGGLE_MODEL: z
    .string()
    .optional()
    .describe("The model's name at the provider. DeepSeek and Qwen have a default."),
  WAGGLE_FAST_MODEL: z
    .string()
    .optional()
    .describe('The model for planning and checking. The default is WAGGLE_MODEL.'),
  WAGGLE_CODE_MODEL: z
    .string()
    .optional()
    .describe('The model for generated code. The default is WAGGLE_MODEL.'),
  WAGGLE_MODEL_CONTEXT_TOKENS: whole(256, 100_000_000)
    .optional()
    .describe("The size of the model's context window. The default depends on the provider."),
  WAGGLE_MODEL_OUTPUT_TOKENS: whole(1, 10_000_000)
    .optional()
    .describe('The longest reply, thinking included. By default at most a quarter of the window.'),
  WAGGLE_MODEL_INPUT_PRICE: amount()
    .optional()
    .describe('What a million input tokens of WAGGLE_MODEL cost. Cost caps need the prices.'),
  WAGGLE_MODEL_CACHED_INPUT_PRICE: amount()
    .optional()
    .describe('The same for cached input tokens. The default is the input price.'),
  WAGGLE_MODEL_OUTPUT_PRICE: amount().optional().describe('The same for output tokens.'),
  WAGGLE_MODEL_FIRST_TOKEN_MS: milliseconds()
    .default(180_000)
    .describe('How long to wait for the first token of a reply.'),
  WAGGLE_MODEL_STALL_MS: milliseconds()
    .default(90_000)
    .describe('How long to wait for each further token. Keep-alive lines do not count.'),
  WAGGLE_MODEL_TEST_MS: whole(1, 3_600_000)
    .default(60_000)
    .describe('How long the test button and "waggle doctor" wait for a first token.'),
  WAGGLE_MODEL_CACHE_MS: milliseconds()
    .default(10_000)
    .describe('How long a change of providers may take to apply, if the news of it is lost.'),
  WAGGLE_MODEL_MAX_REPLY_CHARS: whole(1000, 100_000_000)
    .default(4_000_000)
    .describe('The size at which a reply is refused, should a provider ignore the output limit.'),
};

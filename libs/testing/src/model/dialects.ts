import type { ChatRequest } from './types.js';

/** How one provider behaves. Written from the providers' side, apart from Waggle's presets. */
export interface Dialect {
  model: string;
  /** Where thinking goes: a field of the delta, or tags in the content. Without it, nowhere. */
  thinking?: 'reasoning_content' | 'reasoning' | 'tags';
  /** Usage comes on the finish chunk, not on a later one without choices. */
  usageOnFinish?: boolean;
  comment?: string;
  /** Tool calls come whole, not in fragments. */
  wholeCalls?: boolean;
  /** Its chat template insists that user and assistant take turns. */
  alternates?: boolean;
  /** It parses the arguments of earlier calls. */
  parsesArguments?: boolean;
  /** The fields of an overflow error. Without it, the provider reports none. */
  overflow?(tokens: number, window: number): object;
}

function maximumContext(tokens: number, window: number) {
  return {
    message: `This model's maximum context length is ${window} tokens. However, you requested ${tokens} tokens.`,
  };
}

const dialects = {
  openai: { model: 'gpt-5.6', overflow: maximumContext },
  deepseek: {
    model: 'deepseek-flash',
    thinking: 'reasoning_content',
    usageOnFinish: true,
    comment: 'keep-alive',
    overflow: maximumContext,
  },
  qwen: {
    model: 'qwen3.8-flash',
    thinking: 'reasoning_content',
    parsesArguments: true,
    overflow: (_, window) => ({ message: `Range of input length should be [1, ${window}]` }),
  },
  ollama: { model: 'qwen3:8b', thinking: 'reasoning', wholeCalls: true, parsesArguments: true },
  openrouter: {
    model: 'vendor/model',
    thinking: 'reasoning',
    comment: 'OPENROUTER PROCESSING',
    overflow: maximumContext,
  },
  gemini: {
    model: 'gemini-3-flash',
    usageOnFinish: true,
    wholeCalls: true,
    parsesArguments: true,
    overflow: (tokens, window) => ({
      message: `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
    }),
  },
  anthropic: {
    model: 'claude',
    parsesArguments: true,
    overflow: (tokens, window) => ({
      message: `prompt is too long: ${tokens} tokens > ${window} maximum`,
    }),
  },
  'llama.cpp': {
    model: 'local.gguf',
    thinking: 'tags',
    comment: '',
    alternates: true,
    parsesArguments: true,
    overflow: (tokens, window) => ({
      message: 'the request exceeds the available context size, try increasing it',
      type: 'exceed_context_size_error',
      n_prompt_tokens: tokens,
      n_ctx: window,
    }),
  },
  vllm: {
    model: 'local',
    thinking: 'reasoning',
    alternates: true,
    parsesArguments: true,
    overflow: maximumContext,
  },
  compatible: { model: 'mock', thinking: 'reasoning_content', overflow: maximumContext },
} satisfies Record<string, Dialect>;

export type DialectName = keyof typeof dialects;
export const DIALECTS: Record<DialectName, Dialect> = dialects;

export const SIGNATURE = 'c2lnbmVkIHRob3VnaHQ=';

export function errorBody(dialect: DialectName, fields: object): string {
  const body = { error: { type: 'invalid_request_error', param: null, code: null, ...fields } };
  return JSON.stringify(dialect === 'gemini' ? [body] : body);
}

export function outputCap(dialect: DialectName, body: ChatRequest): number | undefined {
  return dialect === 'ollama' ? body.max_tokens : (body.max_completion_tokens ?? body.max_tokens);
}

import type { TokenUsage } from '@waggle/contracts';

export interface MockToolCall {
  tool: string;
  /** An object, or the raw text of the arguments. */
  arguments?: object | string;
  id?: string;
}

/** What the mock does with one request. With `status` or `raw`, it sends only that. */
export interface MockReply {
  text?: string;
  thinking?: string;
  toolCalls?: MockToolCall[];
  /** In place of the count from sizes; `null` reports none. */
  usage?: TokenUsage | null;
  /** The text's exact pieces, or how many to cut it into. The default is word by word. */
  pieces?: string[] | number;
  /** The pause between pieces. */
  delayMs?: number;
  finishReason?: string;

  /** After the text: drop the connection, or with `'cleanly'` end the response unfinished. */
  cut?: boolean | 'cleanly';
  /** After the text: send only keep-alive comments, until the client hangs up. */
  stall?: boolean;
  /** After the text: wait for this, then finish. */
  holdAfterText?: Promise<unknown>;
  /** After the text: send this error under the HTTP 200 that has already gone out. */
  streamError?: { message: string; code?: string | number };

  status?: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
  /** The whole response body, byte for byte. */
  raw?: string;
}

export interface ChatToolCall {
  id: string;
  type: string;
  function: { name: string; arguments: string };
  extra_content?: { google?: { thought_signature?: string } };
}

export interface ChatMessage {
  role: string;
  content: string;
  tool_calls?: ChatToolCall[];
  tool_call_id?: string;
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: { signature?: string }[];
}

/** The body of a chat completions request. */
export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: { type: string; function: { name: string; description?: string; parameters?: object } }[];
  tool_choice?: string | object;
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: string;
  response_format?: { type: string };
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
}

export type Responder = (body: ChatRequest) => MockReply | Promise<MockReply>;

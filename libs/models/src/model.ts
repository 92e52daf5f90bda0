import type {
  Effort,
  Excerpt,
  ModelDescription,
  Price,
  TokenUsage,
  ToolSpec,
  Utterance,
} from '@waggle/contracts';

/** An excerpt under the number that the model cites it by. */
export interface NumberedExcerpt extends Excerpt {
  number: number;
}

/** An upload as the model hears of it. `error` says why it could not be read. */
export interface AttachedFile {
  name: string;
  pageCount?: number;
  error?: string;
}

export type Message =
  | { role: 'user'; text: string; files?: AttachedFile[] }
  | ({ role: 'assistant' } & Utterance)
  | {
      role: 'tool';
      callId: string;
      tool: string;
      ok: boolean;
      text: string;
      sources?: NumberedExcerpt[];
    };

export interface ModelRequest {
  system: string;
  /** Never changed once sent, so what is derived from a message may be cached by its identity. */
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  /** The model must answer in words. A provider may ignore this, so calls can still come back. */
  answerOnly?: boolean;
  maxOutputTokens: number;
  /** Missing leaves it to the provider. */
  effort?: Effort;
}

export interface ModelReply extends Utterance {
  /** `length` means that the output limit cut the reply short. */
  finish: 'stop' | 'length';
  /** Missing when the provider reported none. */
  usage?: TokenUsage;
}

/** The pieces add up to the reply's `text` and `thinking` exactly. */
export interface ReplyListener {
  onText(piece: string): void;
  onThinking(piece: string): void;
}

export interface ModelInfo extends ModelDescription {
  contextTokens: number;
  maxOutputTokens: number;
  price?: Price;
  /** The id of the model that takes a run over when this one fails. */
  fallback?: string;
  /** Where `contextTokens` is set, for messages. */
  windowPlace?: string;
}

export interface Model {
  readonly info: ModelInfo;
  /** One attempt. Rejects with a `ModelError`, or with the signal's reason once it is aborted. */
  call(request: ModelRequest, listener: ReplyListener, signal: AbortSignal): Promise<ModelReply>;
}

/**
 * - `transient`: the same request may succeed later.
 * - `overflow`: the request does not fit the context window.
 * - `permanent`: a person must mend something first.
 */
export type ModelErrorKind = 'transient' | 'overflow' | 'permanent';

export interface ModelErrorDetails {
  /** True once the provider accepted the request, and so may bill for it. */
  accepted?: boolean;
  retryAfterMs?: number;
  /** The true size of the window, where an overflow error names it. */
  contextTokens?: number;
  /** What the failed attempt used, where the provider reported it. */
  usage?: TokenUsage;
}

/** Its message is stored and shown to users: it says what to do, and never holds a key. */
export class ModelError extends Error {
  constructor(
    readonly kind: ModelErrorKind,
    message: string,
    readonly details: ModelErrorDetails = {},
  ) {
    super(message);
    this.name = 'ModelError';
  }
}

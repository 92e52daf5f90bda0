import type { TokenUsage, ToolSpec } from '@waggle/contracts';
import { ModelError, type ModelReply, type ReplyListener } from '../model.js';
import { Refusal } from './failures.js';
import { isObject, type JsonObject } from './json.js';
import { presetOf, type ThinkingField } from './presets.js';
import { addReasoningDetail } from './reasoning-details.js';
import { ThinkTags } from './think-tags.js';
import { ToolCallDrafts } from './tool-calls.js';
import type { Extra } from './wire.js';

/** Builds one reply from its chunks. Their shape is checked by hand, since this runs per token. */
export class ReplyDraft {
  /** Characters received. It grows only with tokens, so it also measures progress. */
  size = 0;
  finishReason = '';
  readonly tags: ThinkTags;
  private text = '';
  private thinking = '';
  private thinkingField?: ThinkingField;
  private usage?: TokenUsage;
  private readonly reasoningDetails: JsonObject[] = [];
  private readonly calls = new ToolCallDrafts();
  private readonly pieces: ReplyListener;

  constructor(listener: ReplyListener, unopenedThinking: boolean) {
    this.pieces = {
      onText: (piece) => {
        this.text += piece;
        listener.onText(piece);
      },
      onThinking: (piece) => {
        this.thinking += piece;
        listener.onThinking(piece);
      },
    };
    this.tags = new ThinkTags(this.pieces, unopenedThinking);
  }

  /** Takes a chunk of a stream, or the whole completion of a server that does not stream. */
  add(chunk: JsonObject): void {
    if (chunk.error) throw new Refusal(chunk);
    if (isObject(chunk.usage)) this.usage = readUsage(chunk.usage) ?? this.usage;

    const choice: unknown = Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
    if (!isObject(choice)) return;
    if (choice.error) throw new Refusal(choice);
    const delta = choice.delta ?? choice.message;
    if (isObject(delta)) this.addDelta(delta);
    if (isText(choice.finish_reason)) this.finishReason = choice.finish_reason;
  }

  finish(provider: string, offered: readonly ToolSpec[]): ModelReply {
    this.tags.end();
    const toolCalls = this.calls.finish(provider, offered);
    const finish = this.finishReason === 'length' ? 'length' : 'stop';
    this.check(presetOf(provider).label, toolCalls.length > 0);

    const reply: ModelReply = { text: this.text, finish };
    if (this.thinking) reply.thinking = this.thinking;
    if (toolCalls.length > 0) reply.toolCalls = toolCalls;
    if (this.usage) reply.usage = this.usage;
    if (this.reasoningDetails.length > 0) {
      reply.extra = { provider, reasoningDetails: this.reasoningDetails } satisfies Extra;
    } else if (provider === 'compatible' && this.thinkingField) {
      reply.extra = { provider, thinkingField: this.thinkingField } satisfies Extra;
    }
    return reply;
  }

  private addDelta(delta: JsonObject): void {
    // Some servers send the same thinking under both names.
    const field = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
    const thought = delta[field];
    if (isText(thought)) {
      this.size += thought.length;
      this.thinkingField = field;
      this.pieces.onThinking(thought);
    }
    const content = delta.content || delta.refusal;
    if (isText(content)) {
      this.size += content.length;
      this.tags.push(content);
    }
    if (Array.isArray(delta.reasoning_details)) {
      for (const detail of delta.reasoning_details.filter(isObject)) {
        this.size += JSON.stringify(detail).length;
        addReasoningDetail(this.reasoningDetails, detail);
      }
    }
    if (Array.isArray(delta.tool_calls)) {
      for (const fragment of delta.tool_calls.filter(isObject)) {
        this.size += this.calls.add(fragment);
      }
    }
  }

  private check(label: string, hasCalls: boolean): void {
    const reason = this.finishReason;
    const details = { accepted: true, usage: this.usage };
    if (/content_filter|safety|refusal|sensitive/i.test(reason)) {
      const message = `${label} stopped the reply with its content filter. Reword the request.`;
      throw new ModelError('permanent', message, details);
    }
    if (!reason || /error|abort|insufficient|malformed/i.test(reason)) {
      throw new ModelError('transient', `${label} broke off its reply. Try again.`, details);
    }
    if (hasCalls || this.text.trim()) return;
    const message =
      reason === 'length'
        ? 'The model reached its output limit before it began to answer. Raise WAGGLE_MODEL_OUTPUT_TOKENS.'
        : `${label} sent an empty reply. Try again.`;
    throw new ModelError('transient', message, details);
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

/** A count that fits a database column. Anything else is treated as not reported. */
function count(holder: unknown, name: string): number | undefined {
  const value = isObject(holder) ? holder[name] : undefined;
  const valid = typeof value === 'number' && Number.isInteger(value);
  return valid && value >= 0 && value < 2 ** 30 ? value : undefined;
}

function readUsage(usage: JsonObject): TokenUsage | undefined {
  const inputTokens = count(usage, 'prompt_tokens');
  const completion = count(usage, 'completion_tokens');
  if (inputTokens === undefined || completion === undefined) return undefined;
  if (inputTokens + completion === 0) return undefined;

  // Gemini bills thinking, but counts it only in the total.
  const outputTokens = Math.max(completion, (count(usage, 'total_tokens') ?? 0) - inputTokens);
  const cached =
    count(usage.prompt_tokens_details, 'cached_tokens') ?? count(usage, 'prompt_cache_hit_tokens');
  const reasoning = count(usage.completion_tokens_details, 'reasoning_tokens');
  return {
    inputTokens,
    outputTokens,
    ...(cached ? { cachedTokens: Math.min(cached, inputTokens) } : {}),
    ...(reasoning ? { reasoningTokens: Math.min(reasoning, outputTokens) } : {}),
  };
}

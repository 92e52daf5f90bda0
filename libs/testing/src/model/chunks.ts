import { randomUUID } from 'node:crypto';
import type { TokenUsage } from '@waggle/contracts';
import { DIALECTS, outputCap, SIGNATURE, type DialectName } from './dialects.js';
import { OutputMeter, promptTokens } from './tokens.js';
import type { ChatRequest, MockReply, MockToolCall } from './types.js';

/** A reply as the chunks of its dialect: first what is said, then the calls and the ending. */
export function chunksOf(reply: MockReply, body: ChatRequest, dialect: DialectName) {
  const meter = new OutputMeter(outputCap(dialect, body));
  const fit = (pieces: string[]) => pieces.map((piece) => meter.take(piece)).filter(Boolean);
  const thoughts = fit(words(reply.thinking ?? ''));
  const said = [
    ...thinkingDeltas(thoughts, dialect),
    ...fit(textPieces(reply)).map((content) => ({ content })),
  ];
  const calls = (reply.toolCalls ?? []).flatMap((call, index) =>
    meter.exceeded ? [] : callDeltas(call, index, meter, dialect),
  );

  const natural = calls.length > 0 && dialect !== 'gemini' ? 'tool_calls' : 'stop';
  const reason = reply.finishReason ?? (meter.exceeded ? 'length' : natural);
  const envelope = {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion.chunk',
    model: body.model,
  };
  const chunk = (delta: object, finish: string | null = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason: finish }],
    usage: null,
  });

  let ending: object[] = [chunk({}, reason)];
  if (reply.usage !== null && body.stream_options?.include_usage) {
    const counted = reply.usage ?? { inputTokens: promptTokens(body), outputTokens: meter.tokens };
    const usage = wireUsage(counted, dialect);
    ending = DIALECTS[dialect].usageOnFinish
      ? [{ ...chunk({}, reason), usage }]
      : [...ending, { ...envelope, choices: [], usage }];
  }
  return {
    opening: chunk({ role: 'assistant', content: '' }),
    said: said.map((delta) => chunk(delta)),
    rest: [...calls.map((call) => chunk({ tool_calls: [call] })), ...ending],
  };
}

function words(text: string): string[] {
  return text.match(/\s*\S+|\s+/g) ?? [];
}

function cutInto(text: string, count: number): string[] {
  const characters = [...text];
  const edge = (at: number) => Math.ceil((at * characters.length) / count);
  return Array.from({ length: count }, (_, at) =>
    characters.slice(edge(at), edge(at + 1)).join(''),
  );
}

function textPieces({ text = '', pieces }: MockReply): string[] {
  if (Array.isArray(pieces)) return pieces;
  return pieces ? cutInto(text, pieces) : words(text);
}

function thinkingDeltas(thoughts: string[], dialect: DialectName): object[] {
  const field = DIALECTS[dialect].thinking;
  if (!field || thoughts.length === 0) return [];
  if (field === 'tags') {
    return ['<th', 'ink>', ...thoughts, '</thi', 'nk>\n\n'].map((content) => ({ content }));
  }
  if (dialect !== 'openrouter') return thoughts.map((text) => ({ content: null, [field]: text }));
  const detail = (fields: object) => [{ type: 'reasoning.text', index: 0, ...fields }];
  return [
    ...thoughts.map((text) => ({ reasoning: text, reasoning_details: detail({ text }) })),
    { reasoning_details: detail({ signature: SIGNATURE }) },
  ];
}

function callDeltas(
  call: MockToolCall,
  index: number,
  meter: OutputMeter,
  dialect: DialectName,
): object[] {
  const { tool: name, arguments: given = {}, id = `call_${randomUUID().slice(0, 18)}` } = call;
  const written = meter.take(typeof given === 'string' ? given : JSON.stringify(given));
  const whole = { id, type: 'function', function: { name, arguments: written } };

  if (dialect === 'gemini') {
    const signature = { extra_content: { google: { thought_signature: SIGNATURE } } };
    const unnumbered = { ...whole, id: call.id ?? '' };
    return index === 0 ? [unnumbered, signature] : [unnumbered];
  }
  if (DIALECTS[dialect].wholeCalls) return [{ index, ...whole }];
  const continued = dialect === 'qwen' ? { index, id: '', type: 'function' } : { index };
  return [
    { index, ...whole, function: { name, arguments: '' } },
    ...cutInto(written, 2).map((part) => ({ ...continued, function: { arguments: part } })),
  ];
}

function wireUsage(usage: TokenUsage, dialect: DialectName): object {
  const { inputTokens, outputTokens, cachedTokens = 0, reasoningTokens = 0 } = usage;
  const cache =
    dialect === 'deepseek'
      ? {
          prompt_cache_hit_tokens: cachedTokens,
          prompt_cache_miss_tokens: inputTokens - cachedTokens,
        }
      : { prompt_tokens_details: { cached_tokens: cachedTokens } };
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
    completion_tokens_details: { reasoning_tokens: reasoningTokens },
    ...cache,
  };
}

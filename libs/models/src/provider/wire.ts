import type { ModelDescription, ToolCall, ToolSpec, Utterance } from '@waggle/contracts';
import type { Message, ModelRequest } from '../model.js';
import { renderMessage } from '../render.js';
import { isObject, parseJson } from './json.js';
import { presetOf, type Preset, type ThinkingField } from './presets.js';
import { wireToolName } from './tool-names.js';

/** Stored as the `extra` of a message or call, and sent back only to the provider that gave it. */
export interface Extra {
  provider: string;
  thinkingField?: ThinkingField;
  reasoningDetails?: unknown[];
  extraContent?: unknown;
}

interface WireMessage extends Partial<Record<ThinkingField, string>> {
  role: 'system' | Message['role'];
  content: string;
  tool_call_id?: string;
  tool_calls?: object[];
  reasoning_details?: unknown[];
}

/** What Gemini takes in place of the signature of a call that it did not make. */
const NO_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** The exact body of a call. It holds no key, and follows from its arguments alone. */
export function wireRequest(description: ModelDescription, request: ModelRequest): object {
  const preset = presetOf(description.provider);
  // Tools stay on offer where they can be forbidden, so that the cached prefix still matches.
  const offersTools = request.tools.length > 0 && !(request.answerOnly && preset.ignoresToolChoice);
  return {
    model: description.name,
    messages: wireMessages(description.provider, request),
    ...(request.effort && { reasoning_effort: request.effort }),
    ...(offersTools && {
      tools: request.tools.map(wireTool),
      ...(request.answerOnly && { tool_choice: 'none' }),
      ...(preset.toolsWithoutReasoning?.test(description.name) && { reasoning_effort: 'none' }),
    }),
    [preset.outputField ?? 'max_tokens']: request.maxOutputTokens,
    stream: true,
    stream_options: { include_usage: true },
  };
}

function wireTool({ name, description, parameters }: ToolSpec): object {
  return { type: 'function', function: { name: wireToolName(name), description, parameters } };
}

/** Some chat templates insist that roles alternate, so neighbours of one role are merged. */
function wireMessages(provider: string, { system, messages }: ModelRequest): WireMessage[] {
  const wire: WireMessage[] = system ? [{ role: 'system', content: system }] : [];
  for (const message of messages) {
    const next = wireMessage(provider, message);
    if (!next.tool_calls && !/\S/.test(next.content) && next.role === 'assistant') continue;

    const last = wire.at(-1);
    if (last?.role === next.role && next.role !== 'tool' && !last.tool_calls) {
      wire[wire.length - 1] = { ...next, content: `${last.content}\n\n${next.content}` };
    } else {
      wire.push(next);
    }
  }
  return wire;
}

const converted = new Map<string, WeakMap<Message, WireMessage>>();

function wireMessage(provider: string, message: Message): WireMessage {
  let cache = converted.get(provider);
  if (!cache) converted.set(provider, (cache = new WeakMap()));
  let wire = cache.get(message);
  if (!wire) cache.set(message, (wire = convert(provider, message)));
  return wire;
}

function convert(provider: string, message: Message): WireMessage {
  if (message.role === 'assistant') return wireUtterance(provider, presetOf(provider), message);
  const content = wellFormed(renderMessage(message));
  if (message.role === 'user') return { role: 'user', content };
  return { role: 'tool', tool_call_id: message.callId, content };
}

function wireUtterance(provider: string, preset: Preset, said: Utterance): WireMessage {
  const wire: WireMessage = { role: 'assistant', content: wellFormed(said.text) };
  const extra = extraFrom(provider, said);
  const field = preset.thinkingField ?? extra?.thinkingField;
  if (extra?.reasoningDetails) wire.reasoning_details = extra.reasoningDetails;
  else if (field && (said.thinking || preset.needsThinking)) {
    wire[field] = wellFormed(said.thinking ?? '');
  }
  if (said.toolCalls?.length) {
    wire.tool_calls = said.toolCalls.map((call, index) => {
      const fallback = preset.needsSignature && index === 0 ? NO_SIGNATURE : undefined;
      return wireCall(call, extraFrom(provider, call)?.extraContent ?? fallback);
    });
  }
  return wire;
}

function wireCall(call: ToolCall, extraContent: unknown): object {
  // Servers parse earlier arguments, so one malformed call would fail every later request.
  const valid = isObject(parseJson(call.arguments));
  const written = valid
    ? wellFormed(call.arguments)
    : JSON.stringify({ invalid_json: call.arguments });
  return {
    id: call.id,
    type: 'function',
    function: { name: wireToolName(call.tool), arguments: written },
    ...(extraContent !== undefined && { extra_content: extraContent }),
  };
}

function extraFrom(provider: string, { extra }: { extra?: unknown }): Extra | undefined {
  return isObject(extra) && extra.provider === provider ? { ...extra, provider } : undefined;
}

/** Half a surrogate pair, as left by a cut through an emoji, is invalid JSON to most servers. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}

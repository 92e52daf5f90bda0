import type { ChatRequest } from './types.js';

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 4;

export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function promptTokens({ messages, tools }: ChatRequest): number {
  let total = tools ? tokensIn(JSON.stringify(tools)) : 0;
  for (const { content, tool_calls: calls = [] } of messages) {
    total += TOKENS_PER_MESSAGE + tokensIn(content ?? '');
    for (const call of calls) total += tokensIn(call.function.name + call.function.arguments);
  }
  return total;
}

/** Counts what a reply says, and cuts it off at the request's output limit. */
export class OutputMeter {
  exceeded = false;
  private bytes = 0;

  constructor(private readonly cap = Infinity) {}

  get tokens(): number {
    return Math.ceil(this.bytes / BYTES_PER_TOKEN);
  }

  /** As much of the text as still fits. */
  take(text: string): string {
    if (this.exceeded) return '';
    const room = this.cap * BYTES_PER_TOKEN - this.bytes;
    this.exceeded = Buffer.byteLength(text) > room;
    const kept = this.exceeded
      ? text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(room)).read)
      : text;
    this.bytes += Buffer.byteLength(kept);
    return kept;
  }
}

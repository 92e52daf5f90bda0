import { renderMessage, type Message } from '@waggle/models';

/** `tokens` is a guess, for fitting the window. No tokenizer makes more tokens than `bytes`. */
export interface Size {
  tokens: number;
  bytes: number;
}

const ASCII_PER_TOKEN = 3.5;
/** What a chat template puts around a message or a call. */
const FRAME: Size = { tokens: 5, bytes: 24 };

export function sizeOfText(text: string): Size {
  const bytes = Buffer.byteLength(text);
  const wide = (bytes - text.length) / 2;
  return { tokens: Math.ceil((text.length - wide) / ASCII_PER_TOKEN + wide), bytes };
}

export function total(sizes: Size[]): Size {
  const sum = { tokens: 0, bytes: 0 };
  for (const { tokens, bytes } of sizes) {
    sum.tokens += tokens;
    sum.bytes += bytes;
  }
  return sum;
}

export function sizeOfMessage(message: Message): Size {
  const texts = [renderMessage(message)];
  if (message.role === 'tool') texts.push(message.callId);
  if (message.role === 'assistant') {
    if (message.thinking) texts.push(message.thinking);
    for (const call of message.toolCalls ?? []) texts.push(call.id + call.tool + call.arguments);
  }
  return total(texts.flatMap((text) => [FRAME, sizeOfText(text)]));
}

/** The longest opening of a text within so many tokens. It never ends inside a character. */
export function openingWithin(text: string, tokens: number): string {
  let opening = text.slice(0, Math.max(Math.floor(tokens * ASCII_PER_TOKEN), 0));
  for (let size; opening && (size = sizeOfText(opening).tokens) > tokens;) {
    opening = opening.slice(0, Math.floor((opening.length * tokens) / size));
  }
  return opening.length < text.length ? opening.replace(/[\uD800-\uDBFF]$/, '') : opening;
}

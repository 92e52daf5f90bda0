import type { ChatRequest, MockReply, MockToolCall } from '@waggle/testing';

/** What the scripted model is to do. It travels as the user's message, so the model has no state. */
export interface Script {
  /** The length of the answer. */
  tokens: number;
  /** Tool calls before it, one per model call. */
  steps?: number;
  /** The call of each step. The default is `current_time`. */
  call?: MockToolCall;
  /** The pause between tokens. */
  pauseMs?: number;
}

const MESSAGE = /^Script: (.+)$/m;

export function messageFor(script: Script): string {
  return `Script: ${JSON.stringify(script)}`;
}

export function answerTo({ tokens }: Script): string[] {
  return Array.from({ length: tokens }, (_, at) => (at === 0 ? 'Go' : ` t${at}`));
}

export function followScript({ messages }: ChatRequest): MockReply {
  const at = messages.findLastIndex(
    ({ role, content }) => role === 'user' && MESSAGE.test(content),
  );
  const [, json] = MESSAGE.exec(messages[at]?.content ?? '') ?? [];
  if (!json) throw new Error('The request holds no script.');

  const script = JSON.parse(json) as Script;
  const { steps = 0, call = { tool: 'current_time' }, pauseMs } = script;
  const taken = messages.slice(at).filter(({ role }) => role === 'tool').length;
  return taken < steps ? { toolCalls: [call] } : { pieces: answerTo(script), delayMs: pauseMs };
}

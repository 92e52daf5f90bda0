import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Model } from '../model.js';
import { newCallId } from '../provider/tool-calls.js';

/** Rules spend no tokens. */
const usage = { inputTokens: 0, outputTokens: 0 };

/** Stands in for a language model when no provider is set. */
export const offlineModel: Model = {
  info: {
    name: 'offline',
    provider: 'offline',
    offline: true,
    contextTokens: 128_000,
    maxOutputTokens: 4096,
  },

  async call(request, listener, signal) {
    const { decideOrDelegate } = await import('./delegation/delegate.js');
    signal.throwIfAborted();
    const decision = decideOrDelegate(request);
    if ('calls' in decision) {
      const toolCalls = decision.calls.map(({ tool, input }) => ({
        id: newCallId(),
        tool,
        arguments: JSON.stringify(input),
      }));
      return { text: '', toolCalls, finish: 'stop', usage };
    }

    for (const line of decision.answer.split(/(?<=\n)/)) {
      listener.onText(line);
      await nextTurn();
      signal.throwIfAborted();
    }
    return { text: decision.answer, finish: 'stop', usage };
  },
};

import type { EventOf, RunEvent } from '@waggle/contracts';
import { fold } from './fold.js';
import type { AgentState } from './state.js';

/** Events for tests, with every field filled in that a test does not care about. */

const CALL = { attempt: 1, limit: 100, ms: 10, charge: { inputTokens: 7, outputTokens: 3 } };

export function queued(text?: string): EventOf<'run.queued'> {
  return { type: 'run.queued', agent: '/root', warrant: { grants: [] }, text };
}

export function replied(step: number, text: string, callCount = 0): EventOf<'model.replied'> {
  const toolCalls = Array.from({ length: callCount }, (_, index) => ({
    id: `call-${step}-${index}`,
    tool: 'look',
    arguments: '{}',
  }));
  return { type: 'model.replied', ...CALL, step, text, toolCalls, finish: 'stop', bytes: 28 };
}

export function failed(retryAt?: number): EventOf<'model.failed'> {
  return { type: 'model.failed', ...CALL, kind: 'transient', error: 'Down.', retryAt };
}

export function finished(key: string, text = 'Seen.'): EventOf<'tool.finished'> {
  return { type: 'tool.finished', key, tool: 'look', ok: true, text, ms: 5 };
}

/** The state after these turns. */
export function foldOf(...turns: RunEvent[][]): AgentState {
  return fold(
    turns.map((events, index) => ({
      turn: index + 1,
      events: events.map((event, seq) => ({ seq, runId: `run-${index}`, event })),
    })),
  );
}

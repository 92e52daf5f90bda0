import type { ClosingReason } from '@waggle/contracts';
import { openCalls, stepCount, type AgentState } from './state.js';

export interface Limits {
  maxSteps: number;
  maxRepeats: number;
}

export type Action =
  | { type: 'await files' }
  | { type: 'run calls' }
  | { type: 'back off'; ms: number }
  | { type: 'close'; reason: ClosingReason }
  | { type: 'search first' }
  | { type: 'call model' }
  | { type: 'conclude' };

/** What an agent does next follows from its events alone, so any worker can take it from here. */
export function nextAction(state: AgentState, limits: Limits, now: number): Action {
  const { progress, current } = state;
  const steps = stepCount(progress);
  // A forced search is a step, but no model call.
  const maxSteps = limits.maxSteps + (progress.queued.searchFirst ? 1 : 0);
  const last = current.entries.at(-1);

  if (state.unreadFiles.length > 0) return { type: 'await files' };
  if (openCalls(progress).length > 0) return { type: 'run calls' };

  const answered = last?.kind === 'step' && last.calls.length === 0;
  const closed = progress.closing && (steps > progress.closing.after || steps >= maxSteps);
  if (answered || closed || progress.noted || progress.result) return { type: 'conclude' };

  if (progress.queued.searchFirst && steps === 0) return { type: 'search first' };
  if (progress.retryAt > now) return { type: 'back off', ms: progress.retryAt - now };
  if (!progress.closing) {
    if (progress.repeats >= limits.maxRepeats) return { type: 'close', reason: 'loop' };
    if (steps + 1 >= maxSteps) return { type: 'close', reason: 'steps' };
  }
  return { type: 'call model' };
}

import { callKey, type EventOf, type StoredEvent } from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import { callIdOf } from '../approvals/approval.types.js';
import type { Step, StepCall } from './step.types.js';

const GOING_ON = 'Go on from the turn before.';

function replyOf({ text, thinking, toolCalls, extra, finish, charge }: EventOf<'model.replied'>) {
  const { cost, estimated, ...usage } = charge;
  return { text, thinking, toolCalls, extra, finish, usage: estimated ? undefined : usage };
}

/** The steps of a run and its descendants, in the order that they ended. A step's id is its event's number. */
export function stepsOf(events: StoredEvent[]): Step[] {
  const settings = new Map<string, Pick<Step, 'agent' | 'goal' | 'model'>>();
  const openCalls = new Map<string, { step: Step; call: StepCall }>();
  const steps: Step[] = [];

  for (const { seq, runId, event } of events) {
    if (event.type === 'run.queued') {
      settings.set(runId, { agent: event.agent, goal: event.text ?? GOING_ON, model: '' });
    }
    const setting = settings.get(runId);
    if (!setting) continue;
    if (event.type === 'run.steered') setting.goal = event.text;
    if (event.type === 'prompt.set') setting.model = event.model.name;

    if (event.type === 'model.replied' || event.type === 'model.failed') {
      const step: Step = {
        ...setting,
        id: String(seq),
        runId,
        calls: [],
        durationMs: event.ms,
        usage: totalUsage([event.charge]),
        ...(event.type === 'model.failed'
          ? { failed: true, error: event.error }
          : {
              failed: false,
              text: event.text.trim(),
              thinking: event.thinking,
              reply: replyOf(event),
            }),
      };
      steps.push(step);
      if (event.type === 'model.failed') continue;
      for (const [index, { tool, arguments: written }] of (event.toolCalls ?? []).entries()) {
        const id = callIdOf(runId, callKey(event.step, index));
        const call = { id, tool, arguments: written, sourceNumbers: [] };
        step.calls.push(call);
        openCalls.set(id, { step, call });
      }
    }

    if (event.type === 'tool.finished') {
      const open = openCalls.get(callIdOf(runId, event.key));
      if (!open) continue;
      const sourceNumbers = (event.sources ?? []).map(({ number }) => number);
      const result = { ok: event.ok, result: event.text, durationMs: event.ms, sourceNumbers };
      Object.assign(open.call, result);
      open.step.failed ||= !event.ok;
    }
  }
  return steps;
}

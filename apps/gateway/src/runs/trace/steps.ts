import { callKey, type EventOf, type StoredEvent } from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import { callIdOf } from '../approvals/approval.types.js';
import type { Step } from './step.types.js';

const GOING_ON = 'Go on from the turn before.';

function replyOf({ text, thinking, toolCalls, extra, finish, charge }: EventOf<'model.replied'>) {
  const { cost, estimated, ...usage } = charge;
  return { text, thinking, toolCalls, extra, finish, usage: estimated ? undefined : usage };
}

/** What a run's steps have in common, until an event changes it. */
type Setting = Pick<Step, 'runId' | 'agent' | 'goal' | 'model' | 'manifestHash'>;

interface Traced {
  setting: Setting;
  last?: Step;
  asked: Map<string, EventOf<'question.asked'>>;
}

function questionStep(
  seq: number,
  setting: Setting,
  { goal, model }: EventOf<'question.asked'>,
  { text, error, ms, charge }: EventOf<'question.answered'>,
): Step {
  const step = { ...setting, id: String(seq), goal, model: model.id ?? model.name, aside: true };
  const outcome = { text, error, failed: Boolean(error), reply: error ? undefined : { text } };
  return { ...step, ...outcome, calls: [], durationMs: ms, usage: totalUsage([charge]) };
}

function callsOf({ runId }: Setting, { step, toolCalls }: EventOf<'model.replied' | 'step.taken'>) {
  return (toolCalls ?? []).map(({ tool, arguments: written }, index) => ({
    id: callIdOf(runId, callKey(step, index)),
    tool,
    arguments: written,
    sourceNumbers: [],
  }));
}

function takenStep(seq: number, setting: Setting, event: EventOf<'step.taken'>): Step {
  const step = { ...setting, id: String(seq), model: '', aside: true, failed: false };
  return { ...step, calls: callsOf(setting, event), durationMs: 0, usage: totalUsage([]) };
}

function stepOf(
  seq: number,
  setting: Setting,
  event: EventOf<'model.replied' | 'model.failed'>,
): Step {
  const step = {
    ...setting,
    id: String(seq),
    aside: false,
    durationMs: event.ms,
    usage: totalUsage([event.charge]),
  };
  if (event.type === 'model.failed')
    return { ...step, calls: [], failed: true, error: event.error };

  const calls = callsOf(setting, event);
  const said = { text: event.text.trim(), thinking: event.thinking, reply: replyOf(event) };
  return { ...step, ...said, calls, failed: false };
}

function addResult(
  step: Step,
  { key, ok, text, ms, sources = [] }: EventOf<'tool.finished'>,
): void {
  const call = step.calls.find(({ id }) => id === callIdOf(step.runId, key));
  if (!call) return;
  const sourceNumbers = sources.map(({ number }) => number);
  Object.assign(call, { ok, result: text, durationMs: ms, sourceNumbers });
  step.failed ||= !ok;
}

/**
 * The steps of a run and its descendants, in the order that they ended. A step's id is its
 * event's number.
 */
export function stepsOf(events: StoredEvent[]): Step[] {
  const runs = new Map<string, Traced>();
  const steps: Step[] = [];

  for (const { seq, runId, event } of events) {
    if (event.type === 'run.queued') {
      const setting = {
        runId,
        agent: event.agent,
        goal: event.text ?? GOING_ON,
        model: '',
        manifestHash: '',
      };
      runs.set(runId, { setting, asked: new Map() });
    }
    const run = runs.get(runId);
    if (!run) continue;
    const task = 'mail' in event && event.mail?.findLast(({ type }) => type === 'NEW_TASK');
    if (task) run.setting.goal = task.payload;
    if (event.type === 'run.steered') run.setting.goal = event.text;
    if (event.type === 'prompt.set') {
      run.setting.model = event.model.id ?? event.model.name;
      run.setting.manifestHash = event.manifest;
    }
    if (event.type === 'model.switched' && run.last) run.last.fallback = event.to;
    if (event.type === 'tool.finished' && run.last) addResult(run.last, event);
    if (event.type === 'step.taken' && event.toolCalls) {
      run.last = takenStep(seq, run.setting, event);
      steps.push(run.last);
    }
    if (event.type === 'question.asked') run.asked.set(event.key, event);
    if (event.type === 'question.answered') {
      const asked = run.asked.get(event.key);
      if (asked) steps.push(questionStep(seq, run.setting, asked, event));
    } else if ('charge' in event) {
      run.last = stepOf(seq, run.setting, event);
      steps.push(run.last);
    }
  }
  return steps;
}

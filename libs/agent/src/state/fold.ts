import { hash } from 'node:crypto';
import {
  callKey,
  carriedSources,
  type EventOf,
  type RunEvent,
  type SourceRef,
} from '@waggle/contracts';
import { amountOf, minus, plus } from '@waggle/ledger';
import type { Turn } from '@waggle/runs';
import {
  freshProgress,
  openCalls,
  stepCount,
  type AgentState,
  type Call,
  type Progress,
  type Reply,
  type Step,
  type TurnRecord,
} from './state.js';

/** An agent's state after these turns, each of which starts with its `run.queued`. */
export function fold(turns: Turn[]): AgentState {
  let state: AgentState | undefined;
  for (const { turn, events } of turns) {
    for (const { event } of events) {
      if (event.type === 'run.queued') state = beginTurn(state, turn, event);
      else if (state) apply(state, event);
    }
  }
  if (!state) throw new Error('A journal must start with run.queued.');
  return state;
}

function beginTurn(
  earlier: AgentState | undefined,
  turn: number,
  queued: EventOf<'run.queued'>,
): AgentState {
  const current: TurnRecord = { turn, entries: [], numbers: new Map(), mentions: [] };
  const files = queued.files ?? [];
  if (queued.text !== undefined) current.entries.push({ kind: 'said', text: queued.text, files });
  learn(current, queued.sources);

  const state = earlier ?? { turns: [], unreadFiles: [], readFiles: new Map() };
  const begun: AgentState = { ...state, current, progress: freshProgress(queued) };
  begun.turns.push(current);
  begun.unreadFiles.push(...files);
  return begun;
}

function learn(turn: TurnRecord, sources: SourceRef[] = []): void {
  for (const { number, id } of sources) turn.numbers.set(number, id);
}

function findCall({ lastStep }: Progress, matches: (call: Call) => boolean): Call | undefined {
  return lastStep?.calls.find(matches);
}

/** Changes the state in place, so that a long run pays for each event once. */
export function apply(state: AgentState, event: RunEvent): void {
  const { current, progress } = state;
  progress.waitingFor = event.type === 'run.waiting' ? event.waitingFor : undefined;

  switch (event.type) {
    case 'run.steered':
      steer(state, event.text);
      break;
    case 'run.closing':
      progress.closing = { reason: event.reason, bare: event.bare, after: stepCount(progress) };
      break;
    case 'files.read':
      for (const file of event.files) state.readFiles.set(file.id, file);
      state.unreadFiles = [];
      break;
    case 'sources.carried':
      learn(current, carriedSources(event));
      current.mentions = event.mentions;
      progress.carried = true;
      break;
    case 'prompt.set':
      progress.prompt = event;
      progress.window = event.window;
      progress.measured = undefined;
      break;
    case 'context.compacted':
      state.compaction = event;
      progress.window = event.window;
      progress.measured = undefined;
      break;
    case 'route.chosen':
      progress.routed = true;
      break;
    case 'model.replied':
    case 'model.failed':
      progress.spent = plus(progress.spent, amountOf(event.charge));
      progress.activeMs += event.ms;
      if (event.type === 'model.replied') addReply(state, event);
      else addFailure(progress, event);
      break;
    case 'step.taken':
      addStep(state, event);
      break;
    case 'question.asked': {
      const failures = progress.questions.get(event.key)?.failures ?? 0;
      progress.questions.set(event.key, { asked: event, failures });
      progress.spent = plus(progress.spent, amountOf(event.reserved));
      break;
    }
    case 'question.answered':
      addAnswer(progress, event);
      break;
    case 'model.switched':
      progress.fallback = event.to;
      progress.failures = 0;
      break;
    case 'answer.noted':
      progress.answer += event.text;
      progress.noted = true;
      break;
    case 'tool.finished':
      addResult(state, event);
      break;
    case 'approval.requested': {
      const call = findCall(progress, ({ key }) => key === event.key);
      if (call) call.approval = { ...event };
      break;
    }
    case 'approval.decided': {
      const asked = findCall(progress, ({ approval }) => approval?.id === event.id)?.approval;
      if (asked) Object.assign(asked, { decision: event.decision, reason: event.reason });
      break;
    }
    case 'task.changed':
      changeTask(state, event);
      break;
    case 'result.submitted':
      progress.result = event.result;
      break;
  }
}

/** A new message reopens a run that was about to end, unless it has no steps or budget left. */
function steer({ current, progress }: AgentState, text: string): void {
  current.entries.push({ kind: 'said', text, files: [] });
  progress.outcomes.clear();
  progress.repeats = 0;
  if (progress.closing?.reason === 'loop') progress.closing = undefined;
  if (!progress.closing) progress.noted = false;
}

function addStep({ current, progress }: AgentState, reply: Reply): void {
  const calls = (reply.toolCalls ?? []).map((call, index) => ({
    ...call,
    key: callKey(reply.step, index),
  }));
  progress.lastStep = { kind: 'step', reply, calls };
  current.entries.push(progress.lastStep);
  progress.answer += reply.text;
}

function addReply(state: AgentState, reply: EventOf<'model.replied'>): void {
  const { progress } = state;
  addStep(state, reply);
  progress.failures = 0;
  progress.retryAt = 0;
  const { estimated, inputTokens } = reply.charge;
  progress.measured = estimated ? undefined : { tokens: inputTokens, bytes: reply.bytes };
}

function addAnswer(progress: Progress, answer: EventOf<'question.answered'>): void {
  const question = progress.questions.get(answer.key);
  if (!question) return;
  question.answer = answer;
  if (answer.error) question.failures += 1;
  const before = minus(progress.spent, amountOf(question.asked.reserved));
  progress.spent = plus(before, amountOf(answer.charge));
  progress.activeMs += answer.ms;
}

function addFailure(progress: Progress, failure: EventOf<'model.failed'>): void {
  if (failure.kind === 'transient') progress.failures += 1;
  progress.retryAt = failure.retryAt ?? 0;
}

function addResult({ current, progress }: AgentState, result: EventOf<'tool.finished'>): void {
  const call = findCall(progress, ({ key }) => key === result.key);
  if (!call || !progress.lastStep) return;
  call.result = result;
  learn(current, result.sources);
  if (openCalls(progress).length > 0) return;

  const { calls } = progress.lastStep;
  progress.activeMs += calls.reduce((longest, each) => Math.max(longest, each.result?.ms ?? 0), 0);
  const outcome = outcomeOf(progress.lastStep);
  const seen = (progress.outcomes.get(outcome) ?? 0) + 1;
  progress.outcomes.set(outcome, seen);
  progress.repeats = Math.max(progress.repeats, seen);
}

function outcomeOf({ calls }: Step): string {
  const outcomes = calls.map(({ tool, arguments: written, result }) =>
    JSON.stringify([tool, written.replace(/\s/g, ''), result?.text, result?.sources]),
  );
  return hash('sha1', outcomes.sort().join(), 'base64');
}

function changeTask({ current, progress }: AgentState, event: EventOf<'task.changed'>): void {
  const call = findCall(progress, ({ key }) => key === event.key);
  if (!call) return;
  call.tasks ??= [];
  const index = call.tasks.findIndex(({ name }) => name === event.task.name);
  call.tasks[index < 0 ? call.tasks.length : index] = event.task;
  learn(current, event.task.sources);
}

import { hash } from 'node:crypto';
import { callKey, type EventOf, type RunEvent } from '@waggle/contracts';
import { amountOf, minus, plus } from '@waggle/ledger';
import type { Turn } from '@waggle/runs';
import {
  openCalls,
  stepCount,
  type AgentState,
  type Call,
  type Progress,
  type Reply,
  type Step,
} from './state.js';
import { keepFinishedTasks } from './task-results.js';
import { beginTurn, learn, markInterruption, receive } from './turns.js';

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

function findCall({ lastStep }: Progress, matches: (call: Call) => boolean): Call | undefined {
  return lastStep?.calls.find(matches);
}

function changeCall(progress: Progress, key: string, change: Partial<Call>): void {
  Object.assign(findCall(progress, (call) => call.key === key) ?? {}, change);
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
      learn(current, event.sources);
      current.mentions = event.mentions ?? current.mentions;
      progress.carried = true;
      break;
    case 'prompt.set':
      progress.prompt = state.fitted = event;
      progress.window = event.window;
      progress.measured = undefined;
      break;
    case 'context.compacted':
      addCompaction(state, event);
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
    case 'approval.requested':
      changeCall(progress, event.key, { approval: { ...event } });
      break;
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
    case 'research.advanced':
      progress.research = { ...progress.research, ...event };
      break;
    case 'plan.reviewed':
      progress.reviewed ??= event.steps;
      break;
    case 'agent.spawned':
      if (progress.queued.swarm?.mode === 'MESH') state.children.push(event.path);
      changeCall(progress, event.key, { spawned: event.path });
      break;
    case 'call.timed':
      changeCall(progress, event.key, { since: event.since, until: event.until });
      break;
    case 'mail.received':
      receive(state, event.mail);
      break;
    case 'run.finished':
      keepFinishedTasks(progress);
      if (event.status === 'CANCELLED' && progress.queued.ordinal) markInterruption(state);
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

function addCompaction(state: AgentState, event: EventOf<'context.compacted'>): void {
  const { fitted, progress } = state;
  const { window, children } = event;
  state.compaction = event;
  if (children) state.children = [...children];
  if (fitted && window < fitted.window) {
    state.fitted = { ...fitted, window, statedWindow: fitted.statedWindow ?? fitted.window };
  }
  progress.window = window;
  progress.measured = undefined;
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
  // Of questions that are in flight together, only the last to end counts as time worked.
  if ([...progress.questions.values()].every((each) => each.answer)) progress.activeMs += answer.ms;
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
  const worked = calls.filter(({ since }) => !since);
  progress.activeMs += worked.reduce((longest, each) => Math.max(longest, each.result?.ms ?? 0), 0);
  // To wait again for agents at work is no loop.
  if (calls.every(({ until }) => until)) return;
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
  const tasks = call ? (call.tasks ??= []) : progress.plan;
  const index = tasks.findIndex(({ name }) => name === event.task.name);
  tasks[index < 0 ? tasks.length : index] = event.task;
  learn(current, event.task.sources);
}

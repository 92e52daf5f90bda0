import type { Charge, EventOf, TokenUsage, Utterance } from '@waggle/contracts';
import { chargeFor } from '@waggle/ledger';
import type { ModelError, ModelErrorDetails, ModelReply } from '@waggle/models';
import type { AgentRun, Outcome } from '../agent-run.js';
import { sizeOfText } from '../context/size.js';
import { stepCount } from '../state/state.js';
import { doesNotFit, shrink, type Prompt } from './prepare-call.js';
import { retryTime } from './retry-time.js';

/** How far below the size of a refused request the next one aims. */
const OVERFLOW_SHRINK = 0.75;

/** The tools by which a model hands its work over. */
const ROUTES = {
  deep_research: 'research',
  run_tasks: 'tasks',
  spawn_subagent: 'star',
  agent_spawn: 'mesh',
};

export interface Attempt {
  prompt: Prompt;
  /** The fields that the attempt's event has, however it ends. */
  call: { attempt: number; limit: number; ms: number };
  said: Utterance;
}

export function estimated(agent: AgentRun, usage: TokenUsage): Charge {
  return { ...chargeFor(usage, agent.model.info.price), estimated: true };
}

/** For a call whose provider did not say what it counted. Never more than was reserved. */
function guessCharge(agent: AgentRun, { prompt, call }: Attempt, said: Utterance): Charge {
  const calls = (said.toolCalls ?? []).map((each) => each.arguments);
  const output = sizeOfText([said.text, said.thinking, ...calls].join('')).tokens;
  return estimated(agent, {
    inputTokens: Math.min(prompt.size.tokens, prompt.inputBound),
    outputTokens: Math.min(output, call.limit),
  });
}

export function recordReply(
  agent: AgentRun,
  attempt: Attempt,
  reply: Omit<ModelReply, 'finish'> & Pick<EventOf<'model.replied'>, 'finish'>,
): undefined {
  const { progress, model } = agent;
  const toolCalls = progress.closing || !reply.toolCalls?.length ? undefined : reply.toolCalls;
  if (!progress.routed && !progress.queued.parentId && reply.finish !== 'stopped') {
    agent.record(routeOf(progress.queued, toolCalls?.map(({ tool }) => tool) ?? []));
  }
  agent.record({
    type: 'model.replied',
    ...attempt.call,
    step: stepCount(progress) + 1,
    text: attempt.said.text,
    thinking: reply.thinking || undefined,
    toolCalls,
    extra: reply.extra,
    finish: reply.finish,
    bytes: attempt.prompt.size.bytes,
    charge: reply.usage
      ? chargeFor(reply.usage, model.info.price)
      : guessCharge(agent, attempt, reply),
  });
  agent.callsAreNew = true;
  return undefined;
}

/** The first call is the answering call, and what the model chose in it is the route. */
function routeOf({ mode }: EventOf<'run.queued'>, tools: string[]): EventOf<'route.chosen'> {
  const type = 'route.chosen';
  if (mode) return { type, route: 'chat', reason: 'The person chose chat.' };
  if (tools.length === 0) return { type, route: 'answer', reason: 'The model answered directly.' };
  const route = Object.entries(ROUTES).find(([tool]) => tools.includes(tool))?.[1] ?? 'tools';
  return { type, route, reason: `The model called ${[...new Set(tools)].join(', ')}.` };
}

/** A run that is ending keeps the text so far. One that moves to another worker starts it again. */
export function recordStop(agent: AgentRun, attempt: Attempt): undefined {
  const { stopped } = agent.owned.lease;
  if (stopped === 'cancelled' || stopped === 'timeout') {
    return recordReply(agent, attempt, { ...attempt.said, finish: 'stopped' });
  }
  agent.record({
    type: 'model.failed',
    ...attempt.call,
    kind: 'interrupted',
    error: 'The worker was shut down during this call.',
    charge: guessCharge(agent, attempt, attempt.said),
  });
  return undefined;
}

function chargeForFailure(agent: AgentRun, attempt: Attempt, details: ModelErrorDetails): Charge {
  if (details.usage) return chargeFor(details.usage, agent.model.info.price);
  if (details.accepted) return guessCharge(agent, attempt, attempt.said);
  return { inputTokens: 0, outputTokens: 0 };
}

export async function recordFailure(
  agent: AgentRun,
  attempt: Attempt,
  failure: ModelError,
): Promise<Outcome> {
  const { kind, message, details } = failure;
  const tries = agent.progress.failures + 1;
  const retryAt = retryTime(agent.services.settings, failure, tries);
  agent.record({
    type: 'model.failed',
    ...attempt.call,
    kind,
    error: message,
    retryAt,
    charge: chargeForFailure(agent, attempt, details),
  });

  if (kind === 'overflow') return compactAfterOverflow(agent, attempt, details.contextTokens);
  if (retryAt) return undefined;
  return fallBackOrFail(agent, tries > 1 ? `${message} (Tried ${tries} times.)` : message);
}

/** A run switches once at most, so models that name each other make no loop. */
function fallBackOrFail({ progress, model, record }: AgentRun, error: string): Outcome {
  if (progress.fallback) {
    return { status: 'FAILED', error: `The fallback ${progress.fallback} failed too. ${error}` };
  }
  const { id: from, fallback: to } = model.info;
  if (!from || !to) return { status: 'FAILED', error };
  record({ type: 'model.switched', from, to });
  return undefined;
}

/** Each overflow narrows the window, so the retries end: in a request that fits, or in an error. */
async function compactAfterOverflow(
  agent: AgentRun,
  { prompt, call }: Attempt,
  namedWindow = Infinity,
): Promise<Outcome> {
  const refused = Math.min(prompt.size.tokens + call.limit, agent.progress.window);
  const window = namedWindow < refused ? namedWindow : Math.floor(refused * OVERFLOW_SHRINK);
  const shrunk = await shrink(agent, prompt, window);
  return shrunk.maxOutput < 1 ? doesNotFit(agent, shrunk) : undefined;
}

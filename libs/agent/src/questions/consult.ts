import type { Charge, EventOf, Purpose } from '@waggle/contracts';
import { affordableOutput, chargeFor, reservation } from '@waggle/ledger';
import { ModelError, type Model, type ModelRequest } from '@waggle/models';
import type { AgentRun, Wait } from '../agent-run.js';
import { prefixOf } from '../context/prefix.js';
import { sizeOfMessage, sizeOfText, total, type Size } from '../context/size.js';
import type { Consultation } from '../state/state.js';
import { secureShare } from '../steps/reserve-call.js';
import { retryTime } from '../steps/retry-time.js';
import { questionMessage, questionRequest } from './request.js';

export interface Question extends Pick<
  EventOf<'question.asked'>,
  'key' | 'goal' | 'text' | 'sources'
> {
  purpose: Purpose;
  system: string;
  /** For a question that the run can do without: no time is spent on waiting to ask it again. */
  once?: boolean;
  /** Once this is aborted, the question is given up. */
  deadline?: AbortSignal;
  /** Less than the model's own limit, so that less is reserved. */
  maxOutputTokens?: number;
}

/** Nothing means that the run was stopped meanwhile. */
export type Consulted = { text: string } | { error: string } | Wait | undefined;

interface Asking {
  model: Model;
  request: ModelRequest;
  size: Size;
}

/** Below this limit an answer is not worth its question. */
const MIN_OUTPUT_TOKENS = 256;
/** A question that is asked `once` still goes to the fallback, or outlives one lost worker. */
const TRIES_IF_ONCE = 2;
const TOO_LATE = 'It was not answered in time.';
const FREE: Charge = { inputTokens: 0, outputTokens: 0 };

/** Each run's calls in flight, by their questions' keys. */
const flights = new WeakMap<AgentRun, Map<string, Promise<void>>>();

function flightsOf(agent: AgentRun): Map<string, Promise<void>> {
  const own = flights.get(agent) ?? new Map<string, Promise<void>>();
  flights.set(agent, own);
  return own;
}

/**
 * Asks a model one question, outside the agent's conversation and under its budget. The answer is
 * journalled, so asking again by the same key costs nothing. Several may be asked at once, and all
 * of them must be awaited before the run parks.
 */
export async function consult(agent: AgentRun, question: Question): Promise<Consulted> {
  for (;;) {
    const next = await agent.reserving.add(() => begin(agent, question));
    if (!next || !('flight' in next)) return next;
    await next.flight;
  }
}

/** Gives the outcome if there is one, and otherwise the call to wait for. */
async function begin(
  agent: AgentRun,
  question: Question,
): Promise<Consulted | { flight: Promise<void> }> {
  const { key, once, deadline } = question;
  const inFlight = flightsOf(agent);
  const running = inFlight.get(key);
  if (running) return { flight: running };
  if (agent.owned.lease.stopped) return undefined;

  const earlier = agent.progress.questions.get(key);
  const { text = '', error, retryAt = 0 } = earlier?.answer ?? {};
  if (earlier?.answer && !error) return { text };
  if (deadline?.aborted || error === TOO_LATE) return { error: TOO_LATE };
  if (error && once && (earlier?.failures ?? 0) >= TRIES_IF_ONCE) return { error };
  if (retryAt > Date.now()) return { waitingFor: 'RETRY', forMs: retryAt - Date.now() };

  const model = await modelFor(agent, question, earlier);
  if (!model) return { error: error ?? 'No model is left to ask.' };
  const asking = await reserve(agent, question, model);
  if (!('request' in asking)) return asking;

  const flight = fly(agent, question, asking).finally(() => inFlight.delete(key));
  inFlight.set(key, flight);
  return { flight };
}

async function fly(agent: AgentRun, question: Question, asking: Asking): Promise<void> {
  await agent.owned.commit();
  await ask(agent, question, asking);
  await agent.owned.commit();
}

/** The model that would be asked first. */
export function consultant(agent: AgentRun, purpose: Purpose): Promise<Model> {
  return agent.services.models.forPurpose(purpose, agent.model);
}

/** After a failure that no retry mends, the fallback is asked, once. */
async function modelFor(
  agent: AgentRun,
  { purpose }: Question,
  earlier: Consultation | undefined,
): Promise<Model | undefined> {
  const first = await consultant(agent, purpose);
  if (!earlier) return first;
  const { models } = agent.services;
  if (earlier.answer?.retryAt !== undefined) return models.get(earlier.asked.model.id);
  const { id, fallback } = first.info;
  return fallback && fallback !== id && earlier.asked.model.id === id
    ? models.get(fallback)
    : undefined;
}

async function reserve(
  agent: AgentRun,
  { key, goal, system, text, sources, maxOutputTokens: wanted = Infinity }: Question,
  model: Model,
): Promise<Asking | Wait | { error: string } | { flight: Promise<void> }> {
  const { id, name, provider, offline, price, contextTokens, maxOutputTokens } = model.info;
  if (offline) return { error: 'This needs a language model, and none is connected.' };

  const prefix = prefixOf(system, []);
  const known = await agent.assembler.sourcesWithIds((sources ?? []).map((source) => source.id));
  const message = questionMessage({ text, sources }, known);
  const size = total([prefix.size, sizeOfMessage(message)]);
  const most = Math.min(wanted, maxOutputTokens, contextTokens - size.tokens);
  const least = Math.min(wanted, maxOutputTokens, MIN_OUTPUT_TOKENS);
  if (most < least) return { error: `It does not fit the context window of ${name}.` };

  await agent.services.parts.put(agent.owned.run.workspaceId, prefix.part);
  const wait = await secureShare(agent, reservation(size.bytes, most, price));
  if (wait) return wait;
  const limit = Math.min(most, affordableOutput(agent.available, size.bytes, price));
  // The run's other questions give back most of what they have reserved.
  const others = [...flightsOf(agent).values()];
  if (limit < most && others.length > 0) return { flight: Promise.race(others) };
  if (limit < least) return { error: "The run's budget does not cover it." };

  const reserved = chargeFor({ inputTokens: size.bytes, outputTokens: limit }, price);
  agent.record({
    type: 'question.asked',
    ...{ key, goal, text, sources, limit, reserved },
    model: { id, name, provider, offline },
    prefix: prefix.part.hash,
  });
  return { model, size, request: questionRequest(prefix, message, limit) };
}

async function ask(
  agent: AgentRun,
  { key, once, deadline }: Question,
  { model, request, size }: Asking,
): Promise<void> {
  const { lease } = agent.owned;
  const signal = deadline ? AbortSignal.any([lease.signal, deadline]) : lease.signal;
  const neverSent = signal.aborted;
  const { price } = model.info;
  const began = performance.now();
  let heard = '';
  const hear = (piece: string) => (heard += piece);
  const listener = { onText: hear, onThinking: hear };
  const answer = (fields: { text?: string; error?: string; retryAt?: number; charge: Charge }) => {
    const ms = Math.round(performance.now() - began);
    agent.record({ type: 'question.answered', key, text: '', ms, ...fields });
  };
  const guess = (said: string): Charge => {
    const outputTokens = Math.min(sizeOfText(said).tokens, request.maxOutputTokens);
    return { ...chargeFor({ inputTokens: size.tokens, outputTokens }, price), estimated: true };
  };

  try {
    const { text, thinking = '', usage } = await model.call(request, listener, signal);
    answer({ text, charge: usage ? chargeFor(usage, price) : guess(text + thinking) });
  } catch (error) {
    if (signal.aborted) {
      const charge = neverSent ? FREE : guess(heard);
      if (!lease.stopped) return answer({ error: TOO_LATE, charge });
      return answer({ error: 'The run was stopped during this call.', retryAt: 0, charge });
    }
    if (!(error instanceof ModelError)) throw error;
    const { usage, accepted } = error.details;
    const tries = (agent.progress.questions.get(key)?.failures ?? 0) + 1;
    const unreported = accepted ? guess(heard) : FREE;
    answer({
      error: error.message,
      retryAt: once ? undefined : retryTime(agent.services.settings, error, tries),
      charge: usage ? chargeFor(usage, price) : unreported,
    });
  }
}

/** Charges the questions that the run's lost owner had in flight, at what it had reserved. */
export function chargeLostQuestions({ progress, record }: AgentRun): void {
  for (const [key, { asked, answer }] of progress.questions) {
    if (answer) continue;
    record({
      type: 'question.answered',
      ...{ key, text: '', retryAt: 0, ms: 0 },
      error: 'The worker was lost during this call.',
      charge: { ...asked.reserved, estimated: true },
    });
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineAccess, ModelTest } from '@waggle/contracts';
import { UnreadableSecret, type Secrets, type Settings } from '@waggle/platform';
import { EngineFailure, type Connection, type Hit } from './engines/engine.js';
import { engineOf } from './engines/index.js';
import type { EngineRates } from './rates.js';
import { connectionOf } from './setup.js';

const TEST_QUERY = 'honey bee';

export interface Means {
  settings: Settings;
  secrets: Secrets;
  /** Missing where there is no Redis, as in `waggle doctor`. */
  rates?: EngineRates;
}

/** `failure` is a sentence that names the engine. */
export type Outcome = { hits: Hit[] } | { failure: string };

/** Asks one engine one query, within its rate, the time limit and the retries. */
export async function searchOne(
  { settings, secrets, rates }: Means,
  access: EngineAccess | Connection,
  query: string,
  stop?: AbortSignal,
): Promise<Outcome> {
  const { ask } = await import('./ask.js');
  const engine = engineOf(access.kind);
  const { WAGGLE_SEARCH_TIMEOUT_MS: limitMs, WAGGLE_SEARCH_RETRIES: retries } = settings;
  const deadline = Date.now() + limitMs;
  const late = AbortSignal.timeout(limitMs);
  const signal = AbortSignal.any([late, stop ?? late]);
  const { WAGGLE_SEARCH_RESULTS: count, WAGGLE_PAGE_MAX_BYTES: maxBytes } = settings;

  async function attempt(connection: Connection, tries: number): Promise<Hit[]> {
    await rates?.take(engine, deadline, signal);
    try {
      return await ask(connection, { query, count, maxBytes, signal });
    } catch (error) {
      const pause = error instanceof EngineFailure ? error.retryInMs : undefined;
      if (pause === undefined || tries > retries || Date.now() + pause >= deadline) throw error;
      await sleep(pause, undefined, { signal });
      return attempt(connection, tries + 1);
    }
  }

  try {
    return { hits: (await attempt(connectionOf(secrets, access), 1)).slice(0, count) };
  } catch (error) {
    if (late.aborted || stop?.aborted) {
      return { failure: `${engine.label} did not answer within ${limitMs / 1000} s.` };
    }
    if (error instanceof UnreadableSecret) return { failure: error.message };
    if (error instanceof EngineFailure) return { failure: `${engine.label} ${error.message}.` };
    throw error;
  }
}

/** One real search, for the test button and `waggle doctor`. */
export async function testEngine(
  means: Means,
  access: EngineAccess | Connection,
): Promise<ModelTest> {
  const began = performance.now();
  const outcome = await searchOne(means, access, TEST_QUERY);
  const durationMs = Math.round(performance.now() - began);
  if ('failure' in outcome) return { ok: false, message: outcome.failure, durationMs };
  const message = `${engineOf(access.kind).label} answered in ${durationMs} ms.`;
  return { ok: true, message, durationMs };
}

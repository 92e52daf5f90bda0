import { messageOf, OFFLINE_NOTICE, type ModelTest } from '@waggle/contracts';
import { Secrets, type Settings } from '@waggle/platform';
import { ModelPool } from './model-pool.js';
import { ModelError, type Model, type ModelRequest } from './model.js';
import type { Stored } from './stored/rows.js';

/** A tool is on offer, because a server that refuses tools cannot run an agent. */
const PROBE: Omit<ModelRequest, 'maxOutputTokens'> = {
  system: 'This is a connection test.',
  messages: [{ role: 'user', text: 'Reply with the word OK.' }],
  tools: [
    {
      name: 'current_time',
      description: 'Gives the time.',
      parameters: { type: 'object', properties: {} },
    },
  ],
};
/** Room for a model that thinks unseen before its first word. */
const PROBE_TOKENS = 1024;

/** Makes one tiny call, and hangs up at its first token. */
export async function probe(model: Model, settings: Settings): Promise<ModelTest> {
  const { name, maxOutputTokens } = model.info;
  const heard = new AbortController();
  const hangUp = () => heard.abort();
  const late = AbortSignal.timeout(settings.WAGGLE_MODEL_TEST_MS);
  const request = { ...PROBE, maxOutputTokens: Math.min(PROBE_TOKENS, maxOutputTokens) };
  const began = performance.now();

  const signal = AbortSignal.any([heard.signal, late]);
  const fault = await model.call(request, { onText: hangUp, onThinking: hangUp }, signal).then(
    () => undefined,
    (error: unknown) => {
      if (heard.signal.aborted) return undefined;
      if (error instanceof ModelError) return error.message;
      if (!late.aborted) throw error;
      return `${name} sent no token within ${settings.WAGGLE_MODEL_TEST_MS / 1000} s (WAGGLE_MODEL_TEST_MS).`;
    },
  );
  const durationMs = Math.round(performance.now() - began);
  return { ok: !fault, message: fault ?? `${name} answered.`, durationMs };
}

/**
 * Tries the default, fast and code models and their fallbacks. Without `stored`, only what the
 * settings name is known. Never rejects.
 */
export async function checkModels(
  settings: Settings,
  stored?: Stored,
): Promise<{ ok: boolean; message: string }> {
  let pool: ModelPool | undefined;
  try {
    pool = new ModelPool(settings, new Secrets(settings));
    if (stored) pool.use(stored);
    const { catalog } = pool;
    const fallbacks = catalog.inUse.flatMap((id) => catalog.find(id)?.fallback ?? []);
    const ids = [...new Set([...catalog.inUse, ...fallbacks])];
    if (ids.length === 0) {
      return { ok: true, message: stored ? OFFLINE_NOTICE : 'The settings name no provider.' };
    }
    for (const id of ids) {
      const { ok, message } = await probe(pool.get(id), settings);
      if (!ok) return { ok, message: `${id}: ${message}` };
    }
    const { contextTokens, windowPlace } = pool.get().info;
    const window = `${contextTokens} tokens (${windowPlace})`;
    return { ok: true, message: `${ids.join(', ')} answered. The window is taken as ${window}.` };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  } finally {
    await pool?.close();
  }
}

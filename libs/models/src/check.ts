import { messageOf, OFFLINE_NOTICE } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import type { Model, ModelRequest } from './model.js';
import { Models } from './models.js';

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

/** Makes one tiny call to each model in the settings. Never rejects. */
export async function checkModel(settings: Settings): Promise<{ ok: boolean; message: string }> {
  let models: Models | undefined;
  try {
    models = new Models(settings);
    const { info } = models.get();
    if (info.offline) return { ok: true, message: OFFLINE_NOTICE };

    const { WAGGLE_FAST_MODEL: fast = info.name, WAGGLE_CODE_MODEL: code = info.name } = settings;
    const names = [...new Set([info.name, fast, code])];
    for (const name of names) await probe(models.get(name));
    const window = `${info.contextTokens} tokens (WAGGLE_MODEL_CONTEXT_TOKENS)`;
    const message = `${names.join(', ')} answered (${info.provider}). The window is taken as ${window}.`;
    return { ok: true, message };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  } finally {
    await models?.onApplicationShutdown();
  }
}

/** Hangs up at the first token. */
async function probe(model: Model): Promise<void> {
  const heard = new AbortController();
  const hangUp = () => heard.abort();
  const request = { ...PROBE, maxOutputTokens: Math.min(PROBE_TOKENS, model.info.maxOutputTokens) };
  try {
    await model.call(request, { onText: hangUp, onThinking: hangUp }, heard.signal);
  } catch (error) {
    if (!heard.signal.aborted) throw error;
  }
}

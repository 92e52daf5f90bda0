import type { Model } from '../model.js';

export const OFFLINE_NOTICE =
  'Waggle is using its offline model, which is not a language model: it follows fixed rules to ' +
  'search your files and quote them. To connect a real one, set DEEPSEEK_API_KEY, or ' +
  'OPENAI_BASE_URL, OPENAI_API_KEY and WAGGLE_MODEL, in .env and restart.';

export const offlineModel: Model = {
  info: {
    name: 'offline',
    provider: 'offline',
    offline: true,
    contextTokens: 128_000,
    maxOutputTokens: 4096,
  },
  call(_request, listener) {
    listener.onText(OFFLINE_NOTICE);
    return Promise.resolve({ text: OFFLINE_NOTICE, finish: 'stop' });
  },
};

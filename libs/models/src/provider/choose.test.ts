import { parseSettings, Secrets } from '@waggle/platform';
import { ModelPool } from '../model-pool.js';
import { chooseEndpoint } from './choose.js';

const model = { WAGGLE_MODEL: 'm' };
const bothKeys = { OPENAI_API_KEY: 'o', DEEPSEEK_API_KEY: 'd' };
const at = (url) => ({ ...model, OPENAI_BASE_URL: url });

function modelsOf(env) {
  const settings = parseSettings(env);
  return new ModelPool(settings, new Secrets(settings));
}

test.each([
  [{ DEEPSEEK_API_KEY: 'd' }, 'deepseek', 'https://api.deepseek.com', 'd'],
  [{ OPENAI_API_KEY: 'o', ...model }, 'openai', 'https://api.openai.com/v1', 'o'],
  [bothKeys, 'deepseek', 'https://api.deepseek.com', 'd'],
  [{ ...bothKeys, ...model }, 'openai', 'https://api.openai.com/v1', 'o'],
  [{ DEEPSEEK_API_KEY: 'd', ...at('http://gpu/api') }, 'compatible', 'http://gpu/api', undefined],
  [{ OPENAI_API_KEY: 'o', DEEPSEEK_BASE_URL: 'http://gpu' }, 'deepseek', 'http://gpu', undefined],
  [{ WAGGLE_PROVIDER: 'ollama', ...model }, 'ollama', 'http://localhost:11434/v1', undefined],
])('%j', (env, provider, baseUrl, apiKey) => {
  expect(chooseEndpoint(parseSettings(env))).toMatchObject({ provider, baseUrl, apiKey });
});

test.each([
  ['https://dashscope-intl.aliyuncs.com/compatible-mode/v1', 'qwen'],
  ['https://openrouter.ai/api/v1', 'openrouter'],
  ['https://generativelanguage.googleapis.com/v1beta/openai/', 'gemini'],
  ['https://api.anthropic.com/v1/', 'anthropic'],
  ['https://api.deepseek.com/v1', 'deepseek'],
  ['http://gpu:11434/v1', 'ollama'],
])('%s is %s', (url, provider) => {
  expect(modelsOf(at(url)).get().info).toMatchObject({ name: 'm', provider, offline: false });
});

test.each([[{}], [{ ...bothKeys, WAGGLE_PROVIDER: 'offline' }]])('%j is offline', (env) => {
  expect(modelsOf(env).get().info.offline).toBe(true);
});

test.each([
  [{ OPENAI_API_KEY: 'o' }, 'WAGGLE_MODEL must be set'],
  [{ WAGGLE_PROVIDER: 'qwen' }, 'OPENAI_API_KEY must be set'],
  [{ WAGGLE_PROVIDER: 'compatible' }, 'OPENAI_BASE_URL must be set'],
  [at('https://me:secret@gpu/v1'), 'must hold no password'],
  [at('http://gpu/v1/chat/completions'), 'must end before /chat/completions'],
  [{ DEEPSEEK_API_KEY: 'sk-１２' }, 'DEEPSEEK_API_KEY must be a key'],
  [{ ...bothKeys, WAGGLE_MODEL_INPUT_PRICE: '1' }, 'must both be set'],
  [{ ...at('http://gpu:11434'), WAGGLE_MODEL_OUTPUT_TOKENS: '5000' }, 'must be less than'],
])('%j stops the start', (env, message) => {
  expect(() => modelsOf(env)).toThrow(message);
});

test('limits follow the window, and prices belong to the default model', () => {
  const prices = { WAGGLE_MODEL_INPUT_PRICE: '0.27', WAGGLE_MODEL_OUTPUT_PRICE: '1.1' };
  const models = modelsOf({ ...bothKeys, ...prices, WAGGLE_MODEL_CONTEXT_TOKENS: '8000' });
  expect(models.get().info).toMatchObject({
    name: 'deepseek-flash',
    contextTokens: 8000,
    maxOutputTokens: 2000,
    price: { input: 270_000, cachedInput: 270_000, output: 1_100_000 },
  });
  expect(models.get('other').info).toMatchObject({ name: 'other', price: undefined });
});

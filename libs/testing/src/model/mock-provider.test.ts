import { startMockProvider } from './index.js';

const user = { role: 'user', content: 'Hi' };
const call = (name = 'look', text = '{}') => ({
  role: 'assistant',
  content: '',
  tool_calls: [{ id: 'a', type: 'function', function: { name, arguments: text } }],
});
const result = { role: 'tool', tool_call_id: 'a', content: 'Done' };
const tools = [{ type: 'function', function: { name: 'look' } }];

async function post(mock, body) {
  const response = await fetch(`${mock.url}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${mock.env.OPENAI_API_KEY}` },
    body: JSON.stringify({ model: mock.env.WAGGLE_MODEL, messages: [user], stream: true, ...body }),
  });
  return `${response.status} ${await response.text()}`;
}

test.each([
  ['compatible', { messages: [user, call(), user] }, 'must be followed by tool messages'],
  ['compatible', { messages: [user, result] }, 'must be a response to a preceding'],
  ['compatible', { messages: [user, call('a.b'), result] }, 'Invalid function name'],
  ['compatible', { stream: false, stream_options: {} }, 'stream_options'],
  ['openai', { max_tokens: 5 }, 'max_completion_tokens'],
  ['openai', { tools }, 'reasoning_effort'],
  ['deepseek', { tools, messages: [user, call(), result] }, 'must be passed back'],
  ['deepseek', { tools, tool_choice: 'required' }, 'does not support this tool_choice'],
  ['gemini', { messages: [user, call(), result] }, 'thought_signature'],
  ['llama.cpp', { messages: [user, user] }, 'roles must alternate'],
  ['vllm', { messages: [user, call('look', '{'), result] }, 'Failed to parse'],
])('%s refuses case %#', async (dialect, body, complaint) => {
  const mock = await startMockProvider({ dialect });
  const response = await post(mock, body).finally(() => mock.close());
  expect(response).toMatch(new RegExp(`^400 .*${complaint}`));
});

test('a request with no reply fails, and so does closing', async () => {
  const mock = await startMockProvider();
  expect(await post(mock, {})).toMatch(/^400 .*No reply is scripted/);
  await expect(mock.close()).rejects.toThrow('No reply is scripted');
});

import { redact } from './redact.js';

const key = 'sk-proj-Ab3dEf6hIj9kLm2n+/Op5qRs8tUv';

test.each([
  [`Bad key: ${key}.`, 'Bad key: [key].'],
  ['Bad key sk-proj-********8tUv, see the docs', 'Bad key [key], see the docs'],
  ['Your api key: ****8tUv is invalid', 'Your api key: [key] is invalid'],
  ['Received sk-...8tUv', 'Received [key]'],
  ['{"token":"Bearer%20sk-proj-Ab3dEf"}', '{"token":"[key]"}'],
  ['The model gpt-5.6 does not exist.', 'The model gpt-5.6 does not exist.'],
])('%s', (text, expected) => {
  expect(redact(text, key)).toBe(expected);
});

test('a placeholder key leaves other words whole', () => {
  expect(redact('The context is too long for x', 'x')).toBe('The context is too long for [key]');
});

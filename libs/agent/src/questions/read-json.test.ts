import fc from 'fast-check';
import { z } from 'zod';
import { jsonValuesIn, readJson } from './read-json.js';

const Plan = z.object({ steps: z.array(z.string()) });

test.each([
  '{"steps": ["a}"]}',
  'As [1] says, "this":\n```json\n{"steps": ["a}"]}\n```\nDone {ok}.',
  'A draft: {"steps": []}. Better: {"steps": ["a}"]}',
  '{steps: ["a}",], // one\n}',
  '```json\n{"steps": ["a}"\n```',
  'In the range [0, 1) I would say:\n```json\n{"steps": ["a}"]}\n```',
])('%j is read', (reply) => {
  expect(readJson(reply, Plan)).toEqual({ value: { steps: ['a}'] } });
});

test('what does not fit is named', () => {
  expect(readJson('No.', Plan)).toEqual({ error: 'The reply holds no JSON.' });
  expect(readJson('[1] {"steps": [2]}', Plan).error).toMatch(/^steps\.0: /);
});

test('any array comes back from among prose', () => {
  const check = (value) => {
    const json = JSON.stringify([value], null, 1);
    expect(jsonValuesIn(`Here:\n${json}\nBye.`)).toEqual([JSON.parse(json)]);
  };
  fc.assert(fc.property(fc.jsonValue(), check), { seed: 1 });
});

import fc from 'fast-check';
import { checkCitations } from './citations.js';
import { citedNumbers } from './markers.js';

const TEXT = `A new hive costs 120 euros. Wax takes 3.12 days to set hard. -5 degrees kills young bees.
The old frame weighs 20 kilos. The old frame weighs 2 when dry. 每周最多可以远程办公三天。`;
const SOURCES = new Map([[1, { id: 's', title: 'Hives', text: TEXT }]]);

test.each([
  ['A new hive costs 120 euros [1].', 'SUPPORTED'],
  ['> **a new  hive** costs 120 euros. [1]', 'SUPPORTED'],
  ['每周最多可以远程办公三天。[1]', 'SUPPORTED'],
  ['The old frame weighs 2 [1].', 'SUPPORTED'],
  ['A new hive costs 12 [1].', 'UNVERIFIED'],
  ['12 days to set hard [1].', 'UNVERIFIED'],
  ['5 degrees kills young bees [1].', 'UNVERIFIED'],
  ['A new hive never costs 120 euros [1].', 'UNVERIFIED'],
  ['Wax takes [1].', 'UNVERIFIED'],
  ['A new hive costs 120 euros [2].', 'UNSUPPORTED'],
])('%s is %s', (answer, verdict) => {
  expect(checkCitations(answer, SOURCES)).toMatchObject([{ verdict }]);
});

test('markers side by side share their claim, which points at the closest sentence', () => {
  const [first, ...rest] = checkCitations('Hello. Setting wax is slow [1][2][1].', SOURCES);
  expect(TEXT.slice(...first.span).trim()).toBe('Wax takes 3.12 days to set hard.');
  expect(rest).toMatchObject([{ claim: 'Setting wax is slow', number: 2, verdict: 'UNSUPPORTED' }]);
});

test('a source whose file was deleted supports nothing', () => {
  const deleted = new Map([[1, { id: 's', title: 'Hives' }]]);
  expect(checkCitations('A new hive costs [1]', deleted)).toMatchObject([
    { verdict: 'UNVERIFIED' },
  ]);
});

test('every cited number gets a verdict, and only a dangling one is unsupported', () => {
  const unit = fc.constantFrom(
    '[1]',
    '[2]',
    '[1, 9]',
    'hive costs 120 ',
    '. ',
    '\n',
    '`',
    '。',
    '> ',
  );
  const check = (answer) => {
    const citations = checkCitations(answer, SOURCES);
    expect(new Set(citations.map(({ number }) => number))).toEqual(new Set(citedNumbers(answer)));
    for (const { number, verdict } of citations)
      expect(verdict === 'UNSUPPORTED').toBe(number !== 1);
  };
  fc.assert(fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), check), { seed: 1 });
});

import fc from 'fast-check';
import { citedNumbers, findMarkers, renumberMarkers } from './markers.js';

test.each([
  ['Yes [1][2], and [3, 4] or [5，6、1].', [1, 2, 3, 4, 5, 6]],
  ['Not \\[2], [x], [2019], [0, 1] or [404](https://example.org).', []],
  ['[1](https://example.org/a_(b)), [[2](https://example.org)] and [3](同比)', [1, 2, 3]],
  ['[Source 1], [sources 2 and 3], [citation:4], [来源5], [Ref 6, Ref 7]', [1, 2, 3, 4, 5, 6, 7]],
  ['【1†L7-L9】, [2, p. 8], [3，第8页] and [ 4 ]', [1, 2, 3, 4]],
  ['`a[1]` and ``b`[2]`` but [3]', [3]],
  ['```js\na[1]\n```\nSo [2].', [2]],
  ['1. Run:\n   - this:\n     ```\n     a[0]\n     ```\n\nSo [2].', [2]],
  ['> ~~~\n> a[0]\n> ~~~\n\nSo [2].', [2]],
  ['So [2].\n```\nnever closed [1]', [2]],
  ['A lone ` tick [1]', [1]],
])('%j cites %j', (markdown, numbers) => {
  expect(citedNumbers(markdown)).toEqual(numbers);
});

test('a number without a new one cannot come to mean another', () => {
  expect(renumberMarkers('[1, 2] `[1]` [2]', (n) => ({ 1: 2 })[n])).toBe('[2, ?] `[1]` [?]');
});

test('renumbering changes every marker and nothing else', () => {
  const unit = fc.constantFrom('[1]', '[2, 3]', '[', ']', '(', '`', '```', '\n', '\\', 'a', ' ');
  const numbersIn = (markdown) => findMarkers(markdown).flatMap(({ numbers }) => numbers);
  const check = (markdown) => {
    const moved = renumberMarkers(markdown, (number) => number + 10);
    expect(numbersIn(moved)).toEqual(numbersIn(markdown).map((number) => number + 10));
    expect(renumberMarkers(moved, (number) => number - 10)).toBe(markdown);
  };
  const markdown = fc.string({ unit, maxLength: 40, size: 'max' });
  fc.assert(fc.property(markdown, check), { seed: 1, numRuns: 500 });
});

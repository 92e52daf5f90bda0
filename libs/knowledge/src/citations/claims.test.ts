import fc from 'fast-check';
import { findMarkers } from '../sources/markers.js';
import { claimsOf } from './claims.js';

const read = (markdown) => claimsOf(markdown).map(({ text, numbers }) => `${text} <${numbers}>`);

test.each([
  ['Hello. Bees dance [1]. Wax melts [2].', 'Bees dance <1>', 'Wax melts <2>'],
  ['Bees dance.[1] Wax melts. [2][3] Bye.', 'Bees dance. <1>', 'Wax melts. <2,3>'],
  ['Bees dance [1], [2] and wax melts [3-5].', 'Bees dance <1,2>', 'and wax melts <3,4,5>'],
  ['Bees dance ([1]).', 'Bees dance <1>'],
  ['According to [1], sales rose 4%. Fine.', 'According to, sales rose 4%. <1>'],
  ['The 2023 report [1] says that sales rose.', 'The 2023 report says that sales rose. <1>'],
  ['It rose from 10 [1] to 12 [2].', 'It rose from 10 to 12 <1,2>'],
  [
    'Hi. Dr. Li of the U.S. Navy paid approx. 3.5 euros [1].',
    'Dr. Li of the U.S. Navy paid approx. 3.5 euros <1>',
  ],
  ['Hi. She said "Stop. Go home." [1]', 'She said "Stop. Go home." <1>'],
  [
    '1. **Cost:** 12 euros [1]\n2. Free [2]\n   - `x` too [3]',
    'Cost: 12 euros <1>',
    'Free <2>',
    'x too <3>',
  ],
  ['## Sales rose [1]\nText.', 'Sales rose <1>'],
  ['| # | Hive | Kg | Source |\n|-|-|-|-|\n| 1 | No. One | 12 | [1] |', 'No. One | 12 <1>'],
  ['| A | 12 [1] | 13 [2] |', 'A | 12 <1>', '13 <2>'],
  ['> Bees dance.\n\nSource: [1]', 'Bees dance. <1>'],
  ['It lists [1]:\n\n- 3 dogs\n- cats [2]\n\nBye.\n- no', 'It lists <1>', '3 dogs <1>', 'cats <2>'],
  ['- Pets: [1]\n  - dogs\n- Other', 'Pets: <1>', 'dogs <1>'],
  ['| Hive | Kg |\n|-|-|\n| A | 1 |\n| B | 2 |\n\n*Source: [1]*', 'A | 1 <1>', 'B | 2 <1>'],
  ['Bees dance [1], so I suggest:\n- 3 hives', 'Bees dance <1>'],
  ['- Mine\n- Theirs [1]\n\nSources: [2]', 'Theirs <1,2>'],
  ['1. [1] says that bees dance.', 'says that bees dance. <1>'],
  ['Bees dance [1](https://x.test/a.B). Bye.', 'Bees dance <1>'],
  ['Bees dance [1].\n[2]', 'Bees dance <1,2>'],
  [
    '你好。蜜蜂跳舞。[1]蜡会融化【2】，蜜很甜［3］。',
    '蜜蜂跳舞。 <1>',
    '蜡会融化 <2>',
    '蜜很甜 <3>',
  ],
  ['根据[1]，销售额增长。', '根据，销售额增长。 <1>'],
  ['See [the plan](https://x.test/a.b) first [^1].', 'See the plan first <1>'],
  ['```\na[1]\n```\nFrom [2019-2021], `b[2]`.'],
])('%j', (markdown, ...claims) => {
  expect(read(markdown)).toEqual(claims);
  expect(read(markdown.replaceAll('\n', '\r\n'))).toEqual(claims);
});

test('a claim knows its heading, and the header of its table or the lead of its list', () => {
  const markdown =
    '# Hives\n\n| Name | Kg |\n|-|-|\n| A | 1 [1] |\n\nBanned:\n\n- dogs [1]\n\nSo [1].';
  const settings = claimsOf(markdown).map(({ setting }) => setting);
  expect(settings).toEqual(['# Hives\nName | Kg', '# Hives\nBanned:', '# Hives']);
});

test('places are in order and apart, and each marker lies in one that has its numbers', () => {
  const unit = fc.constantFrom(
    ...['[1]', '[2, 3]', '【4-5】', 'bees ', 'Wax', ' and ', '. ', '.', ', ', '。', '"', ' '],
    ...['\n', '`', '```', '> ', '- ', '1. ', '|', '\\', '(', ')', 'Source: ', ':', '\uE000', '😀'],
  );
  const check = (markdown) => {
    const claims = claimsOf(markdown);
    const edges = claims.flatMap(({ place }) => place);
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    for (const { start, end, numbers } of findMarkers(markdown)) {
      const owner = claims.find(({ place }) => place[0] <= start && end <= place[1]);
      expect(owner?.numbers).toEqual(expect.arrayContaining(numbers));
    }
  };
  const markdown = fc.string({ unit, maxLength: 25, size: 'max' });
  fc.assert(fc.property(markdown, check), { seed: 1, numRuns: 3000 });
});

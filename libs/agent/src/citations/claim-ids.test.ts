import { checkClaims, sourceOf } from '@waggle/knowledge';
import { batchClaims, idsIn } from './batches.js';
import { identify } from './claim-ids.js';

const source = (text) => sourceOf({ title: 'Hives', text });
const SOURCES = new Map(
  ['Jars are free.', 'Wax is dear.'].map((text, at) => [at + 1, source(text)]),
);
const claimsIn = (markdown, sources = SOURCES) => checkClaims(markdown, sources, () => true);
const idsOf = (markdown, asked = []) => [
  ...identify(claimsIn(markdown), new Map(asked.map((id) => [id, true]))).values(),
];

test('a claim keeps its id when its neighbour is rewritten, but not when it is itself', () => {
  const draft = idsOf('Wax is cheap [2]. Jars cost nothing [1]. Bees hum [1].');
  const final = idsOf('Wax is costly [2]. Jars cost nothing [1]. Bees hum [2].', draft);
  expect(final.map((id) => draft.indexOf(id))).toEqual([-1, 1, -1]);
});

test('the same words of two things are two claims', () => {
  const [jars] = idsOf('# Jars\nIt is free [1].');
  const both = idsOf('# Jars\nIt is free [1].\n# Wax\nIt is free [1].', [jars]);
  expect(both.map((id) => id === jars)).toEqual([true, false]);
});

test('batches hold each claim once, and fit a small window', () => {
  const sources = new Map([1, 2, 3].map((n) => [n, source('Bees hum. '.repeat(300 + n))]));
  const claims = claimsIn('A [1]. B [1]. C [2]. D [3]. E [3].', sources);
  const named = claims.map((claim) => [claim.text, claim]);
  const batches = (limits) => batchClaims(named, limits).map(({ key }) => idsIn(key).join(''));
  expect(batches({ claims: 4, contextTokens: 128_000 })).toEqual(['ABCD', 'E']);
  expect(batches({ claims: 4, contextTokens: 8000 })).toEqual(['AB', 'C', 'DE']);
});

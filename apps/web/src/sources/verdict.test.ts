import { verdictAt } from './verdict.js';

const citations = [
  { claim: 'Sales rose **4%** [1].', verdict: 'SUPPORTED' },
  { claim: 'Costs fell.', verdict: 'UNSUPPORTED' },
];

test.each([
  ['Sales rose 4% ', '[1]. Costs fell [1].', 'SUPPORTED'],
  ['Sales rose 4% [1]. Costs fell ', '[1].', 'UNSUPPORTED'],
  ['Something else ', '[1].', 'UNVERIFIED'],
])('the mark between %j and %j is %s', (before, after, verdict) => {
  expect(verdictAt({ before, after }, citations)).toBe(verdict);
});

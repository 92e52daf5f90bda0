import { terms } from './terms.js';

test.each([
  ['What are the running costs?', ['run', 'cost']],
  ['ＧＰＴ－４ ﬁles', ['gpt', '4', 'file']],
  ['预算是多少？', ['预算', '算是']],
  ['用Redis做队列', ['用', 'redi', '做队', '队列']],
  ['𠮷野家', ['𠮷野', '野家']],
  ['?! the', []],
])('the terms of %s', (text, expected) => {
  expect(terms(text)).toEqual(expected);
});

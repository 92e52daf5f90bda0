import fc from 'fast-check';
import { buildSchema, getOperationAST, parse } from 'graphql';
import { weigh } from './weigh.js';

const schema = buildSchema(`
  type Query { runs(first: Int = 20): Page!, top(first: Int): [Run!]! }
  type Page { items: [Run!]!, next: String }
  type Run { id: ID!, parent: Run, sources: [Source!]!, event: Event, children(first: Int): Page! }
  type Source { title: String!, url: String }
  interface Event { cursor: String! }
  type Delta implements Event { cursor: String!, text: String! }
  type End implements Event { cursor: String!, status: String!, error: String }
`);

function weightOf(query, variables = {}) {
  const document = parse(query);
  return weigh(schema, document, getOperationAST(document), variables);
}

test.each([
  ['the default page size', '{ runs { items { id } } }', 1000 + 20 * 2],
  ['a null page size', '{ runs(first: null) { items { id } } }', 1000 + 20 * 2],
  ['a negative one', '{ runs(first: -9) { items { id } } }', 1000 + 2],
  ["a variable's default", 'query ($n: Int = 7) { top(first: $n) { id } }', 1000 + 7],
  ['aliases', '{ a: top(first: 3) { id x: id } b: top(first: 1) { id } }', 2000 + 6 + 1],
  ['a list without a bound', '{ top(first: 2) { sources { title url } } }', 1000 + 2 * (1 + 5 * 2)],
  ['nested pages', '{ top(first: 3) { children(first: 4) { items { id } } } }', 1000 + 3 * 108],
  [
    'the dearest of several types',
    '{ top(first: 1) { event { cursor ... on Delta { text } ... on End { status error } } } }',
    1000 + 1 + 1 + 2,
  ],
])('counts %s', (_, query, cost) => {
  expect(weightOf(query).cost).toBe(cost);
});

test('fragments that double at each level are weighed without being expanded', () => {
  const level = (n) =>
    `fragment F${n} on Run { a: parent { ...F${n + 1} } b: parent { ...F${n + 1} } }`;
  const levels = Array.from({ length: 40 }, (_, n) => level(n)).join(' ');
  const weight = weightOf(`{ top(first: 1) { ...F0 } } ${levels} fragment F40 on Run { id }`);
  expect(weight).toEqual({ depth: 42, cost: 1000 + 3 * 2 ** 40 - 2 });
});

test('neither fragments nor variables hide weight', () => {
  const { selection } = fc.letrec((tie) => ({
    selection: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom('id', 'sources { title }'),
      tie('selection').map((inner) => `parent { ${inner} }`),
      tie('selection').map((inner) => `children(first: SIZE) { items { ${inner} } }`),
      fc.array(tie('selection'), { minLength: 2, maxLength: 3 }).map((all) => all.join(' ')),
    ),
  }));
  const property = fc.property(selection, fc.integer({ min: 1, max: 50 }), (fields, n) => {
    const plain = `{ runs { items { ${fields.replaceAll('SIZE', n)} } } }`;
    const hidden = `query ($n: Int = 1) { ... { runs { ...P } } }
      fragment P on Page { items { ... on Run { ${fields.replaceAll('SIZE', '$n')} } } }`;
    expect(weightOf(hidden, { n })).toEqual(weightOf(plain));
  });
  fc.assert(property, { seed: 2 });
});

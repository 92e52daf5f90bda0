import fc from 'fast-check';
import { mergeRankings } from './merge.js';

const hit = (url, text = '') => ({ url, title: '', text, published: '' });
const ranking = (engine, query, ...names) => ({
  engine,
  query,
  hits: names.map((name) => hit(`https://a.test/${name}`)),
});
const namesOf = (hits) => hits.map(({ url }) => url.split('/').at(-1));

test('a page that engines agree on comes before their first places', () => {
  const rankings = [ranking('one', 'q', 'a', 'both'), ranking('two', 'q', 'b', 'c', 'both')];
  expect(namesOf(mergeRankings(rankings, 10))).toEqual(['both', 'a', 'b', 'c']);
});

test('spellings of one URL are one result with the longest text, and other schemes are none', () => {
  const hits = [
    hit('https://www.a.test/x?utm_source=n', 'Short.'),
    hit('javascript:alert(1)'),
    hit('https://a.test/x/', 'The longer one.'),
  ];
  expect(mergeRankings([{ engine: 'one', query: 'q', hits }], 10)).toEqual([hits[2]]);
});

test('every engine and query that found something is represented, and no page twice', () => {
  const names = fc.array(fc.nat(30).map(String), { maxLength: 10 });
  const property = fc.property(fc.array(names, { minLength: 9, maxLength: 9 }), (lists) => {
    const rankings = lists.map((list, at) =>
      ranking(`e${at % 3}`, `q${Math.floor(at / 3)}`, ...list),
    );
    const merged = namesOf(mergeRankings(rankings, 6));
    expect(new Set(merged).size).toBe(merged.length);
    expect(merged).toHaveLength(Math.min(6, new Set(lists.flat()).size));
    for (const by of ['engine', 'query']) {
      for (const own of rankings.filter(({ hits }) => hits.length > 0)) {
        const found = rankings
          .filter((r) => r[by] === own[by])
          .flatMap(({ hits }) => namesOf(hits));
        expect(merged.some((name) => found.includes(name))).toBe(true);
      }
    }
  });
  fc.assert(property, { seed: 7 });
});

import { terms } from '@waggle/contracts';
import fc from 'fast-check';
import { bucketIn, bucketOf, indexSegment } from './postings.js';
import { rank } from './rank.js';

/** BM25 straight from its definition. */
function plainScores(query, texts) {
  const passages = texts.map(terms);
  const mean = passages.flat().length / passages.length;
  return passages.map((passage) =>
    [...new Set(terms(query))].reduce((score, term) => {
      const holders = passages.filter((other) => other.includes(term)).length;
      const count = passage.filter((word) => word === term).length;
      const idf = Math.log(1 + (passages.length - holders + 0.5) / (holders + 0.5));
      return score + (idf * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * passage.length) / mean));
    }, 0),
  );
}

function indexed(query, segments) {
  let start = 0;
  const built = segments.map((texts) =>
    indexSegment(texts.map((text) => ({ text, start: start++ }))),
  );
  const buckets = [...new Set(terms(query).map(bucketOf))];
  return {
    passageCount: start,
    termCount: built.reduce((sum, segment) => sum + segment.termCount, 0),
    buckets: built.flatMap((segment) => buckets.flatMap((bucket) => bucketIn(segment, bucket))),
  };
}

test('the packed index scores as plain BM25 does, however the passages are divided', () => {
  const numbers = Array.from({ length: 10_000 }, (_, number) => String(number));
  const sameBucket = numbers.filter((number) => bucketOf(number) === bucketOf('hive'));
  expect(sameBucket).not.toEqual([]);

  const word = fc.constantFrom('hive', 'bees', 'bee', 'honey', '健康', '保持健康', ...sameBucket);
  const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength });
  const text = some(word, 8).map((words) => words.join(' '));
  const property = fc.property(text, some(some(some(text, 4), 3), 3), (query, files) => {
    const expected = plainScores(query, files.flat(2)).filter((score) => score > 0);
    const searched = files.map((segments) => indexed(query, segments));
    expect(rank(terms(query), searched, 5).map(({ score }) => score)).toEqual(
      expected
        .sort((a, b) => b - a)
        .slice(0, 5)
        .map((score) => expect.closeTo(score, 9)),
    );
  });
  fc.assert(property, { seed: 4 });
});

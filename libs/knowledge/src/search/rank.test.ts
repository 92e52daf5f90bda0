import { terms } from '@waggle/contracts';
import fc from 'fast-check';
import { bucketIn, bucketsOf, indexSegment } from './postings.js';
import { rankTexts } from './rank-texts.js';
import { rank } from './rank.js';
import { snippetOf } from './snippet.js';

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
  const buckets = bucketsOf(terms(query));
  return {
    passageCount: start,
    termCount: built.reduce((sum, segment) => sum + segment.termCount, 0),
    buckets: built.flatMap((segment) => buckets.flatMap((bucket) => bucketIn(segment, bucket))),
  };
}

test('the packed index scores as plain BM25 does, however the passages are divided', () => {
  const numbers = Array.from({ length: 10_000 }, (_, number) => String(number));
  const sameBucket = numbers.filter(
    (number) => bucketsOf([number]).at(-1) === bucketsOf(['hive']).at(-1),
  );
  expect(sameBucket).not.toEqual([]);

  const word = fc.constantFrom('hive', 'bees', 'bee', 'honey', '健康', '保持健康', ...sameBucket);
  const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength });
  const text = some(word, 8).map((words) => words.join(' '));
  const property = fc.property(text, some(some(some(text, 4), 3), 3), (query, files) => {
    const expected = plainScores(query, files.flat(2)).filter((score) => score > 0);
    const searched = files.map((segments) => indexed(query, segments));
    expect(rank(terms(query), searched, 5).hits.map(({ score }) => score)).toEqual(
      expected
        .sort((a, b) => b - a)
        .slice(0, 5)
        .map((score) => expect.closeTo(score, 9)),
    );
  });
  fc.assert(property, { seed: 4 });
});

test.each([1, 400, 8000, 100_000])('every term of %d is found in its bucket', (count) => {
  const words = Array.from({ length: count }, (_, number) => `w${number}`);
  const texts = Array.from({ length: 100 }, (_, text) =>
    words.filter((_, at) => at % 100 === text).join(' '),
  );
  for (const word of [words[0], words.at(-1)]) {
    expect(rank([word], [indexed(word, [texts])], 5).hits).toHaveLength(1);
  }
});

describe('rankTexts', () => {
  const ranked = (query, texts) => rankTexts(query, texts, (text) => text);

  test.each([
    ['健康', ['保持健康生活']],
    ['健', ['健身', '保持健康生活']],
    ['和', ['世界和平']],
    ['the', []],
  ])('%s finds its words', (query, expected) => {
    expect(ranked(query, ['保持健康生活', '世界和平', '健身', 'the hive']).sort()).toEqual(
      expected.sort(),
    );
  });

  test('prefers words that stand together, as in the query', () => {
    const texts = ['jelly, royal honey', 'honey, royal jelly'];
    expect(ranked('royal jelly', texts)).toEqual(texts.toReversed());
  });

  test('prefers what is like the best match', () => {
    const best = 'Swarm control: split the colony when queen cells appear, to stop a swarm.';
    const [unlike, like] = [
      'A swarm of drones lit the night sky.',
      'Queen cells show a colony will swarm.',
    ];
    expect(ranked('swarm control', [unlike, like, best])).toEqual([best, like, unlike]);
  });

  test('takes no texts, and a text of any length', () => {
    expect(ranked('bee', [])).toEqual([]);
    expect(ranked('bee', ['bee '.repeat(70_000), 'wasp'])).toHaveLength(1);
  });
});

describe('snippetOf', () => {
  const marked = ({ text, matches }) => matches.map((span) => text.slice(...span));

  test.each([
    ['Running\n costs rose.', 'run cost', ['Running', 'costs']],
    ['要保持健康生活，用Redis', '保持健康 redis', ['保持健康', 'Redis']],
    ['要保持健康生活', '健', ['健']],
    [`A hive. ${'Filler. '.repeat(99)}The hive has a queen.`, 'queen hive', ['hive', 'queen']],
  ])('marks what matches, case %#', (text, query, expected) => {
    expect(marked(snippetOf(text, query))).toEqual(expected);
  });

  test('is short and well formed, and holds a match wherever it lies', () => {
    const filler = fc.array(fc.constantFrom('wax ', '😀', '蜂蜜', '\n'), {
      maxLength: 300,
      size: 'max',
    });
    const property = fc.property(filler, filler, (before, after) => {
      const snippet = snippetOf(`${before.join('')} queen ${after.join('')}`, 'queens');
      expect(marked(snippet)).toEqual(['queen']);
      expect(snippet.text.length <= 202 && snippet.text.isWellFormed()).toBe(true);
    });
    fc.assert(property, { seed: 6 });
  });
});

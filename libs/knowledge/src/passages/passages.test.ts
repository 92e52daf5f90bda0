import fc from 'fast-check';
import { pieceOf } from './document.js';
import { MAX_PASSAGE_CHARS, passagesOf } from './passages.js';

const fragment = fc.constantFrom('word ', 'End. Next', '\n', '\n\n', '健康。', '😀', 'x');
const text = fc
  .array(fc.tuple(fragment, fc.integer({ min: 1, max: 700 })), { maxLength: 8 })
  .map((runs) => runs.map(([piece, count]) => piece.repeat(count)).join(''));
const pages = fc
  .array(text, { maxLength: 4 })
  .map((texts) => texts.map((body, index) => ({ text: body, page: index + 1 })));
const joined = (sections) => sections.map((section) => section.text).join('');
const visible = (sections) => joined(sections).replace(/\s/g, '');

test('passages are bounded, keep characters whole, and add up to the text', () => {
  const property = fc.property(pages, (sections) => {
    const passages = [...passagesOf(sections)];
    const whole = joined(sections);
    expect(joined(passages)).toBe(whole);
    for (const { start, text: body } of passages) {
      expect(whole.startsWith(body, start)).toBe(true);
      expect(body.length).toBeLessThanOrEqual(MAX_PASSAGE_CHARS);
      expect(body.isWellFormed()).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a passage ends with a sentence, and not at an abbreviation', () => {
  const sentence = 'Bees, e.g. the ones of Smith et al. 2020, dance to show the way. ';
  const [first] = passagesOf([{ text: sentence.repeat(40) }]);
  expect(first.text.endsWith('the way. ')).toBe(true);
});

test('reading piece after piece gives everything once', () => {
  const property = fc.property(pages, fc.integer({ min: 100, max: 5000 }), (sections, size) => {
    const passages = [...passagesOf(sections)];
    const { length } = joined(sections);
    const read = [];
    for (let offset = 0; offset < length;) {
      const piece = pieceOf(passages, offset, size);
      expect(piece.end).toBeGreaterThan(offset);
      expect(piece.end - offset).toBeLessThanOrEqual(size);
      expect(joined(piece.sections).isWellFormed()).toBe(true);
      read.push(...piece.sections);
      offset = piece.end;
    }
    for (const section of sections) {
      expect(visible(read.filter(({ page }) => page === section.page))).toBe(visible([section]));
    }
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

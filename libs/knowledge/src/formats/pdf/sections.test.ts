import { linesOf } from './lines.js';
import { pdfSections } from './sections.js';
import { runOn, vocabularyOf } from './wrapping.js';

const at = (str, x, y, size = 10) => ({
  str,
  width: str.length * size * 0.5,
  transform: [size, 0, 0, size, x, y],
});
const read = (fragments) => pdfSections([linesOf(fragments)])[0].text.trim();

test.each([
  ['it is con-', 'firmed', 'it is confirmed'],
  ['a multi-', 'agent system', 'a multi-agent system'],
  ['the chat-', 'optimized one', 'the chat-optimized one'],
  ['an under-', 'standing', 'an understanding'],
  ['state-of-', 'the-art', 'state-of-the-art'],
  ['from 1990-', '1995', 'from 1990-1995'],
  ['soft\u00AD', 'ware', 'software'],
  ['one', 'two', 'one two'],
  ['保持健', '康生活', '保持健康生活'],
])('%j runs on into %j', (line, next, joined) => {
  const vocabulary = vocabularyOf(['A multi-agent chat under way', line, next]);
  expect(runOn(line, next, vocabulary) + next).toBe(joined);
});

test('a table keeps its rows and cells, and a footnote stays apart from its figure', () => {
  const fragments = [
    ...[at('Town', 50, 700), at('People', 300, 700)],
    ...[at('North', 50, 688), at('750', 300, 688), at('1', 315, 692, 6)],
  ];
  expect(read(fragments)).toBe('Town\tPeople\nNorth\t750^1');
});

test('the items of a list stay on their own lines', () => {
  const items = ['1. Order the timber for all twelve beds', '2. Fit the railing', 'Then rest'];
  expect(read(items.map((item, row) => at(item, 50, 700 - 12 * row)))).toBe(items.join('\n'));
});

test('text that is turned on its side reads the same', () => {
  const lines = ['This sentence is long enough to wrap over', 'two lines.'];
  const turned = lines.map((line, row) => ({
    ...at(line, 0, 0),
    transform: [0, 10, -10, 0, 100 + 12 * row, 50],
  }));
  expect(read(turned)).toBe(lines.join(' '));
});

import fc from 'fast-check';
import { ThinkTags } from './think-tags.js';

function part(pieces, unopened = false) {
  const parts = { text: '', thinking: '' };
  const add = (kind) => (piece) => {
    expect(piece).not.toBe('');
    parts[kind] += piece;
  };
  const tags = new ThinkTags({ onText: add('text'), onThinking: add('thinking') }, unopened);
  for (const piece of pieces) tags.push(piece);
  tags.end();
  return parts;
}

/** The same rule, for content that is all there at once. */
function partWhole(content, unopened) {
  const [, thinking, text] = /^\s*<think>(.*?)(?:<\/think>\s*(.*))?$/s.exec(content) ??
    (unopened ? /^(.*?)<\/think>\s*(.*)$/s.exec(content) : null) ?? ['', '', content];
  return { thinking, text: text ?? '' };
}

test.each([
  ['\n<think>Hm.</think>\n\nBlue.', { thinking: 'Hm.', text: 'Blue.' }],
  ['<think>Cut off </th', { thinking: 'Cut off </th', text: '' }],
  ['Use <think>x</think> tags.', { thinking: '', text: 'Use <think>x</think> tags.' }],
  [' <thin', { thinking: '', text: ' <thin' }],
])('%j, a character at a time', (content, expected) => {
  expect(part([...content])).toEqual(expected);
});

test('no way of cutting the content changes the result', () => {
  const atoms = fc.constantFrom(
    '<think>',
    '</think>',
    '<',
    '</',
    '<th',
    'ink>',
    ' ',
    '\n',
    'a',
    '好',
  );
  const contents = fc.array(atoms).map((chosen) => chosen.join(''));
  const sizes = fc.infiniteStream(fc.integer({ min: 1, max: 12 }));
  const property = fc.property(contents, sizes, fc.boolean(), (content, size, unopened) => {
    const characters = [...content];
    const pieces = [];
    while (characters.length > 0) pieces.push(characters.splice(0, size.next().value).join(''));
    expect(part(pieces, unopened)).toEqual(partWhole(content, unopened));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

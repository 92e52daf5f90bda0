import fc from 'fast-check';
import { markdownSections } from './markdown.js';

test.each([
  ['Intro\n# One\na\n## Two ##\nb', [undefined, 'One', 'Two']],
  ['# Title\n\n## Part\ntext', ['Part']],
  ['Title\n=====\na\n\nPart\n---\nb', ['Title', 'Part']],
  ['# C#\n```sh\n# comment\n```\n#hashtag\n# Next\nb', ['C#', 'Next']],
  ['# Code\n````\n```\n# inside\n````\ntext', ['Code']],
  ['---\ntitle: x\n# comment\n---\ntext\n\n---\n- item\n---\n', [undefined]],
])('the headings of %j', (text, headings) => {
  expect(markdownSections(text).map(({ heading }) => heading)).toEqual(headings);
});

test('sections add up to the text', () => {
  const line = fc.constantFrom('# A', '## B', '#', 'text', '', '---', '===', '```', '- item');
  const property = fc.property(fc.array(line, { maxLength: 30, size: 'max' }), (lines) => {
    const sections = markdownSections(lines.join('\n'));
    expect(sections.map(({ text }) => text).join('')).toBe(lines.join('\n'));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

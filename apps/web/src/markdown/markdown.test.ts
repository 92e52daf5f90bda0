import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { splitBlocks } from './blocks.js';
import { PLUGINS } from './syntax.js';

const components = { cite: ({ children }) => `{${children}}` };
const html = (text) =>
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: PLUGINS, components }, text));

test.each([
  ['Bees dance [1].', '<p>Bees dance {1}.</p>'],
  ['Both [1, 2] and [3][4]', '<p>Both {1}{2} and {3}{4}</p>'],
  ['蜜蜂跳舞[1，2]。', '<p>蜜蜂跳舞{1}{2}。</p>'],
  ['**Bold [1]**', '<p><strong>Bold {1}</strong></p>'],
  ['As in \\[12\\] and \\[13] [1]', '<p>As in [12] and [13] {1}</p>'],
  ['a\\_b [c](https://x.test/d\\_e)', '<p>a_b <a href="https://x.test/d_e">c</a></p>'],
  ['`rows[1]`', '<p><code>rows[1]</code></p>'],
  ['```\nrows[1]\n```', '<pre><code>rows[1]\n</code></pre>'],
  ['See [1]\n\n[1]: notes.md', '<p>See {1}</p>\n<p>{1}: notes.md</p>'],
  ['<b>bold</b> [1]', '<p>&lt;b&gt;bold&lt;/b&gt; {1}</p>'],
  ['<div>\nclaim [1]\n</div>', '<p>&lt;div&gt;\nclaim {1}\n&lt;/div&gt;</p>'],
  ['3~5 or 7~9', '<p>3~5 or 7~9</p>'],
])('%j renders as %j', (text, expected) => {
  expect(html(text)).toBe(expected);
});

test('blocks cut while streaming render as the whole text does', () => {
  const line = fc.constantFrom(
    ...['', '', 'Words [1].', '# Title', '1. one', '12. two', '- item', '  inner', '    code'],
    ...['```', '> quote', '| a | b |', '|---|---|', '---', '<div>', '[1]: x', '\\[2\\]', '\tcode'],
  );
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 14 }),
      fc.integer({ min: 1, max: 9 }),
      (lines, size) => {
        const text = lines.join('\n');
        let blocks = [];
        for (let end = size; end < text.length + size; end += size) {
          blocks = splitBlocks(text.slice(0, end), blocks);
        }
        expect(blocks.map(html).join('\n')).toBe(html(text));
      },
    ),
    { seed: 2027, numRuns: 150 },
  );
});

test('text that starts anew is cut anew', () => {
  expect(splitBlocks('x\n\ny', splitBlocks('a\n\nb\n\nc\n\nd'))).toEqual(['x\n\n', 'y']);
});

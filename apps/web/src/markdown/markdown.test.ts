import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { splitBlocks } from './blocks.js';
import { remarkCitations } from './citations.js';
import { PLUGINS } from './syntax.js';

const components = { cite: ({ children }) => `{${children}}` };
const html = (text, options = {}) => {
  const remarkPlugins = [...PLUGINS, [remarkCitations, options]];
  const props = { remarkPlugins, components: { ...components, ...options.components } };
  return renderToStaticMarkup(createElement(ReactMarkdown, props, text));
};

test.each([
  ['Bees dance [1].', '<p>Bees dance {1}.</p>'],
  ['Both [1, 2] and [3][4]', '<p>Both {1}{2} and {3}{4}</p>'],
  ['蜜蜂跳舞[1，2]。', '<p>蜜蜂跳舞{1}{2}。</p>'],
  ['A [1-3] b【4】［5］[^6] [3-1] [2019-2021]', '<p>A {1}{2}{3} b{4}{5}{6} [3-1] [2019-2021]</p>'],
  ['[Source 1]【2†L7】[3, p. 8] [4](https://x.test) [2019]', '<p>{1}{2}{3} {4} [2019]</p>'],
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

test('each chip finds its own verdict, and only unsupported words are marked', () => {
  const text = '> It is &amp; was [1].\n> It is **not** `x`\\_ [1]. See https://x.test now.';
  const offset = 100;
  const citation = (from, to, verdict, sourceNumber = 1) => ({
    start: offset + text.indexOf(from),
    end: offset + text.indexOf(to),
    verdict,
    sourceNumber,
  });
  const citations = [
    citation('It is &', '.\n', 'SUPPORTED'),
    citation('It is *', '. See', 'UNSUPPORTED'),
    citation('https', ' now', 'UNSUPPORTED', 0),
  ];
  const cite = ({ node }) => `{${node.properties.citation}}`;
  expect(html(text, { citations, offset, components: { cite } })).toContain(
    'It is &amp; was {0}.\n<mark>It is </mark><strong><mark>not</mark></strong><mark> </mark>' +
      '<mark><code>x</code></mark><mark>_</mark><mark> </mark>{1}. See ' +
      '<mark><a href="https://x.test">https://x.test</a></mark>{2} now.',
  );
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
        expect(blocks.map((block) => html(block)).join('\n')).toBe(html(text));
      },
    ),
    { seed: 2027, numRuns: 150 },
  );
});

test('text that starts anew is cut anew', () => {
  expect(splitBlocks('x\n\ny', splitBlocks('a\n\nb\n\nc\n\nd'))).toEqual(['x\n\n', 'y']);
});

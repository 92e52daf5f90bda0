import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { plain } from './markdown.js';

test("a paper's own references cannot pass for citations", () => {
  expect(plain('As in [12], [3, 4] and 【5】.')).toBe('As in ⟦12⟧, ⟦3, 4⟧ and ⟦5⟧.');
});

test('ordinary text is left alone', () => {
  const text = 'R&D costs 7,400 (max_total), or 3.5% > last year!';
  expect(plain(text)).toBe(text);
});

test('any text is shown as that text', () => {
  const atoms = fc.constantFrom(
    ...'a 好 1. 2) * ** _ __ ` ``` # > - + = ~~ | \\ ! ( ) : &amp; &#65; <b> [x] [x](y)'.split(' '),
    ...[' ', '\n', 'https://a.example/b', 'www.a.example', 'me@a.example'],
  );
  const texts = fc.array(atoms, { minLength: 1 }).map((chosen) => `${chosen.join('')} end`);
  const property = fc.property(texts, (text) => {
    const page = createElement(Markdown, { remarkPlugins: [remarkGfm] }, plain(text));
    const expected = createElement('p', null, text.replace(/\s+/g, ' ').trim());
    expect(renderToStaticMarkup(page).replace(/<\/?code>/g, '')).toBe(
      renderToStaticMarkup(expected),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

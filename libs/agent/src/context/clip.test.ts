import fc from 'fast-check';
import { clip } from './clip.js';
import { openingWithin, sizeOfText } from './size.js';

const NOTE = /(?:\n\n)?\(Only characters .*\)$/;
const text = fc.string({
  unit: fc.constantFrom('a', ' ', 'é', '蜂', '🐝'),
  maxLength: 300,
  size: 'max',
});

test('the pieces add up to the whole, stay within their room, and split no character', () => {
  const check = (own, texts, tokens) => {
    const sources = texts.map((each, number) => ({ number, title: 'A', text: each }));
    const read = { own: '', texts: texts.map(() => '') };
    for (let offset = 0; !Number.isNaN(offset);) {
      const piece = clip('1.1.0', { text: own, sources }, offset, tokens);
      const shown = [piece.text.replace(NOTE, ''), ...piece.sources.map((each) => each.text)];
      expect(shown.join('|')).not.toMatch(/\p{Surrogate}/u);
      expect(sizeOfText(shown.join('')).tokens).toBeLessThanOrEqual(Math.max(tokens, 2));
      read.own += shown[0];
      for (const source of piece.sources) read.texts[source.number] += source.text;

      const next = Number(/and offset (\d+)/.exec(piece.text)?.[1]);
      expect(next).not.toBeLessThanOrEqual(offset);
      offset = next;
    }
    expect(read).toEqual({ own, texts });
  };
  const property = fc.property(text, fc.array(text, { maxLength: 4 }), fc.nat(200), check);
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a result that fits is unchanged, and an offset past its end says where that is', () => {
  const content = { text: 'Short.', sources: [] };
  expect(clip('r', content, 0, 100)).toEqual(content);
  expect(clip('r', content, 50, 100).text).toBe(
    "(Only characters 6 to 6 of this result's 6 are shown.)",
  );
});

test('an opening is a prefix within its tokens', () => {
  const check = (whole, tokens) => {
    const opening = openingWithin(whole, tokens);
    expect(whole.startsWith(opening)).toBe(true);
    expect(sizeOfText(opening).tokens).toBeLessThanOrEqual(tokens);
  };
  fc.assert(fc.property(text, fc.nat(100), check), { seed: 1 });
});

import { decodeText } from './text.js';

test('colour codes and NUL padding are no part of the text', () => {
  const rest =
    'It started again an hour later, and ran through the night without a fault.\n'.repeat(5);
  const saved = `The \x1b[1;32mcompressor\x1b[0m stopped at noon.\0\r\n${rest}`;
  expect(decodeText(Buffer.from(saved))).toBe(`The compressor stopped at noon.\n${rest}`);
});

test.each(['BMI,age\n22.5,40\n', 'MZ-80 owners\n', 'ID3 tags, explained\n'])(
  '%j is text',
  (text) => {
    expect(decodeText(Buffer.from(text))).toBe(text);
  },
);

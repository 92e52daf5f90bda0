import fc from 'fast-check';
import { Tail } from './tail.js';

const SECRET = 'QWERTY/ZXCVB';

test('no part of a secret is left, wherever the output is split or cut', () => {
  const parts = fc.array(
    fc.constantFrom(SECRET, encodeURIComponent(SECRET), 'a', 'bcd\n', '\x1b[31m'),
    { size: 'medium' },
  );
  const property = fc.property(
    parts,
    fc.integer({ min: 1, max: 30 }),
    fc.integer({ min: 5, max: 80 }),
    (printed, size, limit) => {
      const whole = printed.join('');
      const tail = new Tail(limit, [SECRET]);
      for (let at = 0; at < whole.length; at += size) tail.add(whole.slice(at, at + size));
      const { text } = tail.end();
      expect(text).not.toMatch(/[A-Z]/);
      expect(text.length).toBeLessThanOrEqual(limit);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('it keeps the end, and says when that is not all', () => {
  const tail = new Tail(20, ['first line\nsecond line']);
  tail.add('a second line b');
  expect(tail.end()).toEqual({ text: 'a [secret] b', cut: false });
  tail.add(`${'x'.repeat(100)}end`);
  expect(tail.end()).toEqual({ text: `${'x'.repeat(17)}end`, cut: true });
});

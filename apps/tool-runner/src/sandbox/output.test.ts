import fc from 'fast-check';
import { fitOutput } from './output.js';

const text = fc.string({
  unit: fc.constantFrom('a', '\n', '中', '😀'),
  maxLength: 60,
  size: 'max',
});

test('output fits its room in whole characters, and is marked just when some is missing', () => {
  const property = fc.property(
    text,
    text,
    fc.integer({ min: 6, max: 90 }),
    (stdout, stderr, room) => {
      const fitted = fitOutput({ stdout, stderr, cut: false }, room);
      expect(fitted.stdout.length + fitted.stderr.length).toBeLessThanOrEqual(room);
      expect(stdout.startsWith(fitted.stdout) && stderr.endsWith(fitted.stderr)).toBe(true);
      expect(`${fitted.stdout} ${fitted.stderr}`).not.toMatch(/\p{Cs}/u);
      expect(fitted.cut).toBe(fitted.stdout !== stdout || fitted.stderr !== stderr);
      expect(fitted.stderr === '').toBe(stderr === '');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

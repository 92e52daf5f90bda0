import fc from 'fast-check';
import { formatCursor, parseCursor } from './cursor.js';

const number = fc.nat(999_999_999);
const streams = fc.array(fc.tuple(number, fc.record({ text: number, thinking: number })));

test('a cursor is read back as it was written', () => {
  const property = fc.property(number, number, streams, (seq, items, entries) => {
    const cursor = { seq, items, streams: new Map(entries) };
    expect(parseCursor(formatCursor(cursor))).toEqual(cursor);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['', ' 1', '-1', '1.', '1e3', '1~2', '1~2-3', '1~2-3-4~', '12345678901', '1\n'])(
  '%j is refused as a cursor',
  (text) => expect(() => parseCursor(text)).toThrow('must be the cursor of an event'),
);

import fc from 'fast-check';
import { inert, oneLine, revealed } from './text.js';

const tricky = fc.constantFrom(...'\x1b\x07\r\n\t\x7f\x9b\\"\u202e\u200b\u2028\u{e0041}');
const text = fc.string({ unit: fc.oneof(tricky, fc.string({ unit: 'binary', maxLength: 1 })) });
const holds = (property) => fc.assert(fc.property(text, property), { seed: 7 });

test('no text can steer a terminal', () => {
  holds((given) => !/[^\P{Cc}\n\t]|\u202e/u.test(inert(given)));
});

test.each([inert, revealed])('JSON keeps its value through %p', (show) => {
  holds((given) => JSON.parse(show(JSON.stringify(given))) === given);
});

test('ordinary text is left alone', () => {
  expect(inert('蜂蜜\tשלום 👩‍🌾\r\nnext')).toBe('蜂蜜\tשלום 👩‍🌾\nnext');
});

test('a line is cut between characters', () => {
  expect(oneLine(' a\n🐝🐝 ', 3)).toBe('a 🐝…');
});

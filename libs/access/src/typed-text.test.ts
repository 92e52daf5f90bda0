import fc from 'fast-check';
import { newPassword, newUsername, usernameKey } from './typed-text.js';

test.each([
  ['ada', ' ADA\u00a0'],
  ['ada', 'ａｄａ'],
  ['ada', '\ufeffa\u200bda'],
  ['José', 'JOSE\u0301'],
  ['Weiß', 'WEISS'],
  ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
  ['王 小明', '王\u3000小明'],
  ['ada@example.org', 'Ada@Example.org'],
])('%j can be typed as %j', (chosen, typed) => {
  expect(usernameKey(typed)).toBe(newUsername(chosen).usernameKey);
});

test('accents tell usernames apart', () => {
  expect(usernameKey('José')).not.toBe(usernameKey('Jose'));
});

test.each(['', '  ', 'a\0b', 'a\ud800', '-ada', '<b>', 'a'.repeat(65)])(
  '%j is no username',
  (typed) => {
    expect(usernameKey(typed)).toBeUndefined();
    expect(() => newUsername(typed)).toThrow('A username has');
  },
);

test.each(['1234567', '  1234567  ', '12345678\0', 'x'.repeat(1025)])(
  'password %# is refused',
  (typed) => {
    expect(() => newPassword(typed)).toThrow('A password has');
  },
);

test('a username signs in as it was typed, as it is shown, and decomposed', () => {
  const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 3 }), (rest) => {
    const typed = `a${rest}`;
    fc.pre(usernameKey(typed) !== undefined);
    const { username, usernameKey: key } = newUsername(typed);
    expect([typed, username, typed.normalize('NFD')].map(usernameKey)).toEqual([key, key, key]);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test('a million accents are refused without being sorted', () => {
  const typed = `a${'\u0301\u0316'.repeat(500_000)}`;
  expect(usernameKey(typed)).toBeUndefined();
  expect(() => newPassword(typed)).toThrow('A password has');
});

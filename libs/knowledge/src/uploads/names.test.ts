import { freeName, uploadName } from './names.js';

test.each([
  ['C:\\Users\\x\\报告.pdf', '报告.pdf'],
  ['cafe\u0301.md', 'café.md'],
  ['two\nlines\0.txt', 'two lines .txt'],
  ['..', 'file'],
  ['', 'file'],
  [`${'a'.repeat(500)}.pdf`, `${'a'.repeat(179)}…${'a'.repeat(16)}.pdf`],
])('an upload called %j', (given, name) => expect(uploadName(given)).toBe(name));

test('a name that is taken gets the next free number', () => {
  expect(freeName('a.md', new Set(['b.md']))).toBe('a.md');
  expect(freeName('a.md', new Set(['a.md', 'a (2).md']))).toBe('a (3).md');
});

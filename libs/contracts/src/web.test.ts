import fc from 'fast-check';
import { canonicalUrl, readingsOfUrls, urlsIn, webUrl } from './web.js';

test.each([
  ['See https://a.test/x.', ['https://a.test/x']],
  ['(https://a.test/Bee_(insect)), then', ['https://a.test/Bee_(insect)']],
  ['[https://a.test/x](https://b.test/y)', ['https://a.test/x', 'https://b.test/y']],
  ['**<http://wiki:8080/a?b=1&c=2>**', ['http://wiki:8080/a?b=1&c=2']],
  ['看看https://a.test/x讲了什么？', ['https://a.test/x']],
  ['读 https://a.test/wiki/蜜蜂，谢谢', ['https://a.test/wiki/蜜蜂']],
  ['ftp://a.test, notes.md and https://', []],
])('finds the URLs in "%s"', (text, urls) => expect(urlsIn(text)).toEqual(urls));

test('an address without a scheme counts only where that is asked for', () => {
  const text = 'Compare a.test/prices, and write to me@b.test.';
  expect(readingsOfUrls(text)).toEqual([]);
  const readings = readingsOfUrls(text, { withoutScheme: true });
  expect(readings).toContain('https://a.test/prices');
  expect(readings.join()).not.toContain('b.test');
});

test('no reading holds anything but what the text does', () => {
  const piece = fc.oneof(fc.webUrl(), fc.string(), fc.constantFrom(')', '。', '蜜', ' ', ']('));
  const holds = (pieces) =>
    readingsOfUrls(pieces.join('')).every((url) => pieces.join('').includes(url));
  fc.assert(fc.property(fc.array(piece), holds), { seed: 7 });
});

test.each([
  ['https://www.a.test/x/?utm_source=n&b=2&a=1#top', 'http://A.test/x?a=1&b=2', true],
  ['https://a.test/%e8%9c%9c', 'https://a.test/蜜', true],
  ['https://a.test/x?id=1', 'https://a.test/x?id=2', false],
  ['https://a.test/X', 'https://a.test/x', false],
  ['https://a.test/#/one', 'https://a.test/#/two', false],
])('%s and %s are one page: %s', (one, other, same) => {
  expect(canonicalUrl(new URL(one)) === canonicalUrl(new URL(other))).toBe(same);
});

test.each(['javascript:alert(1)', 'file:///notes.md', 'https://me:pw@a.test', 'a.test'])(
  '%s is no web address',
  (text) => expect(webUrl(text)).toBeUndefined(),
);

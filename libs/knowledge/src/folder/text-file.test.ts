import fc from 'fast-check';
import iconv from 'iconv-lite';
import { openText } from './text-file.js';

const CHINESE = '蜂王每天在巢房里产卵，工蜂负责采集花蜜和花粉。\r\n养蜂人每周检查一次蜂箱。\r\n';

test.each([
  ['utf-8', ''],
  ['utf-8', '\uFEFF'],
  ['utf-16le', '\uFEFF'],
  ['utf-16be', '\uFEFF'],
  ['utf-32le', '\uFEFF'],
  ['gb18030', ''],
])('%s with the mark %j stays so', async (encoding, mark) => {
  const file = await openText(iconv.encode(mark + CHINESE, encoding));
  const expected = mark + CHINESE.replace('每周', '每天\r\n都');
  expect(file.replace('每周', '每天\n都').bytes).toEqual(iconv.encode(expected, encoding));
});

test('what cannot be saved as it was is refused', async () => {
  const western = await openText(iconv.encode('Le café est déjà prêt à côté.\n', 'cp1252'));
  expect(() => western.replace('Le', '咖啡')).toThrow('cannot hold');
  await expect(openText(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).rejects.toThrow(
    'binary',
  );
});

test('an edit changes one line, and no other byte, whatever the lines end in', () => {
  const endings = fc.array(fc.constantFrom('\n', '\r\n', '\r'), { minLength: 3, maxLength: 8 });
  const property = fc.asyncProperty(
    endings,
    fc.stringMatching(/^[a-z$&é ]*$/),
    async (ends, word) => {
      const saved = ends.map((end, line) => `<${line}>${end}`).join('');
      const { bytes } = (await openText(Buffer.from(saved))).replace(
        '<0>\n<1>\n<2>',
        `<0>\n<${word}>\n<2>`,
      );
      expect(String(bytes)).toBe(saved.replace('<1>', () => `<${word}>`));
    },
  );
  return fc.assert(property, { seed: 1 });
});

import * as word from 'docx';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { readContent } from './index.js';

const LIMIT = 1_000_000;
const read = (name, bytes) => readContent(name, Buffer.from(bytes), () => undefined, LIMIT);

const paragraph = (text, more = {}) => new word.Paragraph({ text, ...more });
const row = (...cells) =>
  new word.TableRow({
    children: cells.map((text) => new word.TableCell({ children: [paragraph(text)] })),
  });
const compound = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(`${stream}\0`, 'utf16le')]);

let report;
const changed = (files) => Buffer.from(zipSync({ ...unzipSync(report), ...files }));

beforeAll(async () => {
  const children = [
    paragraph('Hive report', { heading: word.HeadingLevel.TITLE }),
    new word.Paragraph({
      children: [new word.TextRun('A <good> year.'), new word.FootnoteReferenceRun(1)],
    }),
    paragraph('产量', { heading: word.HeadingLevel.HEADING_2 }),
    paragraph('Acacia', { bullet: { level: 0 } }),
    new word.Table({ rows: [row('Site', 'Kg'), row('North', '41')] }),
  ];
  const footnotes = { 1: { children: [paragraph('So far.')] } };
  report = await word.Packer.toBuffer(new word.Document({ footnotes, sections: [{ children }] }));
});

test.each(['report.docx', 'report.doc', 'report.pdf', 'report'])('reads %s', async (name) => {
  expect((await read(name, report)).sections).toEqual([
    { heading: 'Hive report', text: '# Hive report\n\nA <good> year.^[1]\n\n' },
    {
      heading: '产量',
      text: '## 产量\n\n- Acacia\n\n| Site | Kg |\n| North | 41 |\n\n1. So far.\n',
    },
  ]);
});

test.each([
  ['encrypted', () => compound('EncryptedPackage')],
  ['old .doc format', () => compound('WordDocument')],
  ['an RTF file', () => '{\\rtf1 Bees}'],
  ['an HTML file', () => '<html><p>Bees'],
  ['no Word document', () => 'Only text.'],
  ['an Excel workbook', () => zipSync({ 'xl/workbook.xml': strToU8('<a/>') })],
  ['document is damaged', () => report.subarray(0, report.length - 200)],
  ['document is damaged', () => changed({ 'word/document.xml': strToU8('<w:document') })],
  ['WAGGLE_MAX_UNPACKED_BYTES', () => changed({ 'word/filler.xml': new Uint8Array(LIMIT) })],
])('says "%s"', (cause, bytes) => expect(read('report.docx', bytes())).rejects.toThrow(cause));

test('a size that is understated does not get past the limit', async () => {
  const bytes = changed({ 'word/filler.xml': new Uint8Array(LIMIT * 5) });
  // Where the last entry of the central directory states its unpacked size.
  bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24);
  await expect(read('report.docx', bytes)).rejects.toThrow('too many bytes');
});

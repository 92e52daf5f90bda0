import { messageOf } from '@waggle/contracts';
import { Unreadable, type Format } from './format.js';
import { parseHtml } from './html/dom.js';
import { startsAsHtml } from './html/html.js';
import { htmlSections } from './html/sections.js';
import { checkArchive, hasStream, isZip } from './office.js';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  // Without this, comments are left out.
  'comment-reference => sup',
];
const LINKS_BACK = 'a[href^="#footnote-ref"], a[href^="#endnote-ref"], a[href^="#comment-ref"]';
const SAVE = 'Open it in a word processor, and save it as DOCX.';

function whyNoArchive(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 4096);
  if (hasStream(bytes, 'EncryptedPackage')) {
    return 'The document is encrypted. Save a copy without a password.';
  }
  if (hasStream(bytes, 'WordDocument')) return `This is Word's old .doc format. ${SAVE}`;
  if (hasStream(bytes, 'Workbook')) return 'This is an Excel workbook. Give it the ending .xls.';
  if (start.startsWith('{\\rtf')) return `This is an RTF file. ${SAVE}`;
  if (startsAsHtml(bytes)) return 'This is an HTML file. Give it the ending .html.';
  if (/^MIME-Version:/im.test(start)) return `This is a web archive (MHTML). ${SAVE}`;
  return 'Despite its name, this is no Word document. Give it the ending of its real format.';
}

function whyNoDocument(names: string[]): string {
  if (names.includes('xl/workbook.xml'))
    return 'This is an Excel workbook. Give it the ending .xlsx.';
  if (names.includes('ppt/presentation.xml')) return 'This is a PowerPoint file. Save it as PDF.';
  if (names.includes('content.xml')) return `This is an OpenDocument file. ${SAVE}`;
  return 'This is a ZIP archive with no Word document in it. Unpack it, and upload its files.';
}

async function htmlOf(buffer: Buffer): Promise<string> {
  const { default: mammoth } = await import('mammoth');
  // Only a picture's description is kept, so its bytes are never unpacked.
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  try {
    return (await mammoth.convertToHtml({ buffer }, { styleMap: STYLES, convertImage })).value;
  } catch (error) {
    const [cause = ''] = messageOf(error).slice(0, 200).split('\n');
    throw new Unreadable(`The document is damaged (${cause}). Download or save it again.`);
  }
}

/** It also takes what is named so but is something else, to say what. */
export const docx: Format = {
  matches: (name, bytes) =>
    (/\.(?:doc[xm]?|dot[xm])$/i.test(name) && bytes.toString('latin1', 0, 5) !== '%PDF-') ||
    (isZip(bytes) && bytes.includes('[Content_Types].xml') && bytes.includes('word/document')),

  async read(bytes, _, { maxUnpackedBytes }) {
    if (!isZip(bytes)) throw new Unreadable(whyNoArchive(bytes));
    const names = await checkArchive(bytes, maxUnpackedBytes);
    if (!names.some((name) => name.startsWith('word/'))) throw new Unreadable(whyNoDocument(names));

    const document = await parseHtml(await htmlOf(bytes));
    for (const link of document.querySelectorAll(LINKS_BACK)) link.remove();
    const sections = htmlSections(document);
    if (sections.length > 0) return { sections };
    throw new Unreadable('The document has no text. If it holds scans, run it through OCR first.');
  },
};

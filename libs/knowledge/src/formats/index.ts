import { docx } from './docx.js';
import { Unreadable, type Content, type Format, type ReadLimits } from './format.js';
import { html } from './html/html.js';
import { markdown } from './markdown.js';
import { pdf } from './pdf/pdf.js';
import { TABLE_FORMATS } from './tables/table-formats.js';
import { text } from './text.js';
import { webPage } from './web-page.js';

/** The first that matches reads the file. One that none of them matches is plain text. */
const FORMATS: Format[] = [webPage, docx, pdf, html, markdown, ...TABLE_FORMATS];

function whyNoText({ scannedPages = [], pageCount }: Content): string {
  if (scannedPages.length > 0) {
    return 'The file is a scan: its pages are pictures, with no text. Run it through OCR first.';
  }
  return pageCount === undefined
    ? 'The file is empty: it holds nothing but white space.'
    : 'The file has no text: its pages are blank, or what was on them is damaged.';
}

export async function readContent(
  name: string,
  bytes: Buffer,
  onProgress: (share: number) => void,
  limits: ReadLimits,
): Promise<Content> {
  if (bytes.length === 0) throw new Unreadable('The file is empty.');
  const format = FORMATS.find((candidate) => candidate.matches(name, bytes)) ?? text;
  const content = await format.read(bytes, onProgress, limits, name);
  const isBlank = content.isBlank ?? !content.sections.some((section) => section.text.trim());
  if (!isBlank) return content;
  throw new Unreadable(whyNoText(content));
}

import { docx } from './docx.js';
import { Unreadable, type Format } from './format.js';
import { declaredEncoding, NEEDS_SCRIPTS, startsAsHtml } from './html/html.js';
import { mainText } from './html/main-text.js';
import { markdownSections } from './markdown.js';
import { downloadIn, PAGE_FILE } from './page-file.js';
import { pdf } from './pdf/pdf.js';
import { decodeText } from './text.js';

/** Sites mislabel downloads, so these are told by their bytes. */
const DOCUMENTS = [pdf, docx];

export const webPage: Format = {
  matches: (name) => name === PAGE_FILE,
  async read(file, ...rest) {
    const { url, contentType, bytes } = downloadIn(file);
    const document = DOCUMENTS.find((format) => format.matches('', bytes));
    if (document) return document.read(bytes, ...rest);
    if (bytes.length === 0) throw new Unreadable('It is empty.');

    const charset = /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1];
    const text = decodeText(bytes, await declaredEncoding(bytes, charset));
    if (/^text\/markdown/i.test(contentType)) return { sections: markdownSections(text) };
    const isHtml =
      /html/i.test(contentType) || (!/^text\//i.test(contentType) && startsAsHtml(bytes));
    if (!isHtml) return { sections: [{ text }] };

    const sections = await mainText(text, url);
    if (sections.length === 0) throw new Unreadable(NEEDS_SCRIPTS);
    return { sections };
  },
};

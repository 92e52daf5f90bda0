import { isUtf8 } from 'node:buffer';
import type { Format } from '../format.js';
import { Unreadable } from '../format.js';
import { decodeText } from '../text.js';
import { parseHtml, titleOf } from './dom.js';
import { htmlSections } from './sections.js';

export const NEEDS_SCRIPTS =
  'It has no text. If its scripts draw the text, print it to PDF from a browser.';

export function startsAsHtml(bytes: Buffer): boolean {
  return /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b/i.test(bytes.toString('utf8', 0, 1024));
}

/** From its byte order mark, else the charset that it was sent under, else its `meta` element. */
export async function declaredEncoding(bytes: Buffer, sent?: string): Promise<string | undefined> {
  const { default: sniff } = await import('html-encoding-sniffer');
  return sniff(bytes, { transportLayerEncodingLabel: sent, defaultEncoding: '' }) || undefined;
}

/** All of a file's text, menus and footers too: only its owner knows what matters in it. */
export const html: Format = {
  matches: (name, bytes) =>
    /\.x?html?$/i.test(name) || (!name.includes('.') && startsAsHtml(bytes)),
  async read(bytes) {
    const declared = await declaredEncoding(bytes);
    // An editor that saves a file in another encoding leaves its `meta` element as it was.
    const holds = isUtf8(bytes) === (declared === 'UTF-8');
    const document = await parseHtml(decodeText(bytes, holds ? declared : undefined));
    const sections = htmlSections(document, { title: titleOf(document) });
    if (sections.length === 0) throw new Unreadable(NEEDS_SCRIPTS);
    return { sections };
  },
};

import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Unreadable, type Format } from './format.js';

const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['gb18030', 'big5', 'cp932', 'euc-jp', 'cp949', 'cp1250', 'cp1251', 'cp1252'],
];

/** The colour codes of a saved terminal log, and the padding of a fixed-width export. */
const NOT_TEXT = /\x1b\[[\d;]*m|\0/g; // eslint-disable-line no-control-regex

export function detectEncoding(bytes: Buffer) {
  return chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length });
}

/** The one place where bytes become text. Every line ends in `\n`. */
export function decodeText(bytes: Buffer): string {
  const { encoding, mimeType } = detectEncoding(bytes);
  if (!encoding) {
    throw new Unreadable(
      `The file holds binary data (${mimeType}), not text. Save it as text, Markdown or PDF.`,
    );
  }
  const decoded = iconv.decode(bytes, encoding.replace('-SIG', ''));
  return decoded.replace(NOT_TEXT, '').replace(/\r\n?/g, '\n');
}

export const text: Format = {
  matches: () => true,
  read: (bytes) => ({ sections: [{ text: decodeText(bytes) }] }),
};

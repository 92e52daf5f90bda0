import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Unreadable, type Format } from './format.js';

const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['gb18030', 'big5', 'cp932', 'euc-jp', 'cp949', 'cp1250', 'cp1251', 'cp1252'],
];

/** The colour codes of a saved terminal log, and the padding of a fixed-width export. */
const NOT_TEXT = /\x1b\[[\d;]*m|\0/g; // eslint-disable-line no-control-regex

/** The one place where bytes become text. Every line ends in `\n`. */
export function decodeText(bytes: Buffer, declared?: string): string {
  const encoding = declared && iconv.encodingExists(declared) ? declared : encodingOf(bytes);
  return iconv.decode(bytes, encoding).replace(NOT_TEXT, '').replace(/\r\n?/g, '\n');
}

function encodingOf(bytes: Buffer): string {
  const { encoding, mimeType } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length,
  });
  if (!encoding) {
    throw new Unreadable(
      `The file holds binary data (${mimeType}), not text. Save it as text, Markdown or PDF.`,
    );
  }
  return encoding.replace('-SIG', '');
}

export const text: Format = {
  matches: () => true,
  read: (bytes) => ({ sections: [{ text: decodeText(bytes) }] }),
};

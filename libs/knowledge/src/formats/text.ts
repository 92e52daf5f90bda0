import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Unreadable, type Format } from './format.js';

const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['gb18030', 'big5', 'cp932', 'euc-jp', 'cp949', 'cp1250', 'cp1251', 'cp1252'],
];

/** The colour codes of a saved terminal log, and the padding of a fixed-width export. */
const NOT_TEXT = /\x1b\[[\d;]*m|\0/g; // eslint-disable-line no-control-regex

/** A long stretch of ASCII, whose middle would drown out the bytes that tell an encoding. */
const MUTE = /(?<![\t-\r -~])[\t-\r -~]{81}[\t-\r -~]*/g;
const hushed = (run: string) =>
  run.slice(0, 40).padEnd(Math.min(run.length - 40, 400)) + run.slice(-40);

export function encodingOf(bytes: Buffer): string {
  // Text that opens like "BMI" would pass for a bitmap.
  const text = bytes
    .toString('latin1')
    .replace(MUTE, hushed)
    .replace(/^(?=[ -~]{3})/, '\n');
  const telling = Buffer.from(text, 'latin1');
  const { encoding, mimeType } = chardet.detect(telling, {
    includeEncodings: ENCODINGS,
    maxBytes: telling.length,
  });
  if (!encoding) {
    throw new Unreadable(
      `The file holds binary data (${mimeType}), not text. Save it as text, Markdown or PDF.`,
    );
  }
  return encoding.replace('-SIG', '');
}

/** The one place where bytes become text. */
export function decodeBytes(bytes: Buffer, declared?: string): string {
  const encoding = declared && iconv.encodingExists(declared) ? declared : encodingOf(bytes);
  const decoded = iconv.decode(bytes, encoding);
  return decoded.includes('\0') || decoded.includes('\x1b')
    ? decoded.replace(NOT_TEXT, '')
    : decoded;
}

/** Every line ends in `\n`. */
export function plainLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function decodeText(bytes: Buffer, declared?: string): string {
  return plainLines(decodeBytes(bytes, declared));
}

export const text: Format = {
  matches: () => true,
  read: (bytes) => ({ sections: [{ text: decodeText(bytes) }] }),
};

import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Unreadable, type Format } from './format.js';

const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['gb18030', 'big5', 'cp932', 'euc-jp', 'cp949', 'cp1250', 'cp1251', 'cp1252'],
];

/** The colour codes of a saved terminal log, and the padding of a fixed-width export. */
const NOT_TEXT = /\x1b\[[\d;]*m|\0/g; // eslint-disable-line no-control-regex

const BLOCK_BYTES = 2 ** 16;
const OPENING_BYTES = 256;

/** No encoding uses a byte below this within a character. */
function nextCut(bytes: Buffer, from: number): number {
  let at = from;
  while ((bytes[at] ?? 0) >= 0x30) at++;
  return at;
}

/** A file's opening and its first lines that are not ASCII, which much ASCII would drown out. */
function tellingPart(bytes: Buffer): Buffer {
  if (bytes.subarray(0, OPENING_BYTES).includes(0)) return bytes.subarray(0, 4 * BLOCK_BYTES);
  let at = nextCut(bytes, OPENING_BYTES);
  let part = bytes.toString('latin1', 0, at);
  while (at < bytes.length && part.length < BLOCK_BYTES) {
    const block = bytes.subarray(at, nextCut(bytes, at + BLOCK_BYTES));
    at += block.length;
    if (isAscii(block)) continue;
    const lines = block.toString('latin1').split('\n');
    part += `\n${lines.filter((line) => /[\x80-\xff]/.test(line)).join('\n')}`;
  }
  return Buffer.from(part, 'latin1');
}

/** The one place where bytes become text. */
export function decodeBytes(bytes: Buffer, declared?: string): string {
  const encoding = declared && iconv.encodingExists(declared) ? declared : encodingOf(bytes);
  const decoded = iconv.decode(bytes, encoding);
  const isClean = !decoded.includes('\0') && !decoded.includes('\x1b');
  return isClean ? decoded : decoded.replace(NOT_TEXT, '');
}

/** Every line ends in `\n`. */
export function plainLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function decodeText(bytes: Buffer, declared?: string): string {
  return plainLines(decodeBytes(bytes, declared));
}

function encodingOf(bytes: Buffer): string {
  const { encoding, mimeType } = chardet.detect(tellingPart(bytes), {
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

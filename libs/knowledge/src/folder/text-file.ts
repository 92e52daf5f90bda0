import { isAscii } from 'node:buffer';
import { WaggleError } from '@waggle/contracts';

/** A file's text, and the way back to bytes like its own. */
export interface TextFile {
  /** As `read_file` shows it: every line ends in `\n`. */
  text: string;
  /** The bytes after `old`, which must stand in the text once, has become `fresh`. */
  replace(old: string, fresh: string): { text: string; bytes: Buffer };
}

const LINE_END = /\r\n?|\n/g;

function refuse(message: string): WaggleError {
  return new WaggleError('CONFLICT', message);
}

function plain(text: string): string {
  return text.replace(LINE_END, '\n');
}

function onlyPlace(text: string, old: string): number {
  const at = text.indexOf(old);
  if (at < 0)
    throw refuse('old_text is not in the file. Read it again, and copy the text exactly.');
  if (!text.includes(old, at + 1)) return at;
  throw refuse('old_text is in the file more than once. Add the lines around it.');
}

/** Where a place in the plain text lies in the text as it was saved. */
function savedPlace(saved: string, place: number): number {
  let at = 0;
  for (let left = place; left > 0; left--) at += saved.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/** What the two texts share at their ends is left alone. New lines end as the line there does. */
function splice(saved: string, old: string, fresh: string): string {
  const at = onlyPlace(plain(saved), old);
  const shortest = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shortest && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;

  const from = savedPlace(saved, at + head);
  const to = savedPlace(saved, at + old.length - tail);
  const [ending = '\n'] = saved.slice(from).match(LINE_END) ?? saved.match(LINE_END) ?? [];
  const middle = fresh.slice(head, fresh.length - tail).replaceAll('\n', ending);
  return saved.slice(0, from) + middle + saved.slice(to);
}

/** Refuses a file whose bytes would not come back from its text. */
export async function openText(bytes: Buffer): Promise<TextFile> {
  const [{ default: iconv }, { encodingOf }] = await Promise.all([
    import('iconv-lite'),
    import('../formats/text.js'),
  ]);
  // With the byte order spelled out, the mark is one more character, and stays as it is.
  const order = bytes[0] === 0xff ? 'LE' : 'BE';
  const found = isAscii(bytes) && !bytes.includes(0) ? 'UTF-8' : encodingOf(bytes);
  const encoding = found.replace(/^UTF-(16|32)$/i, `$&${order}`);
  const decode = (content: Buffer) => iconv.decode(content, encoding, { stripBOM: false });

  const whole = decode(bytes);
  const mark = whole.startsWith('\uFEFF') ? '\uFEFF' : '';
  const saved = whole.slice(mark.length);
  if (!iconv.encode(whole, encoding).equals(bytes)) {
    throw refuse(`The file is not wholly ${encoding} text, so saving it would damage it.`);
  }
  return {
    text: plain(saved),
    replace(old, fresh) {
      const changed = splice(saved, plain(old), plain(fresh));
      const encoded = iconv.encode(mark + changed, encoding);
      if (decode(encoded) === mark + changed) return { text: plain(changed), bytes: encoded };
      throw refuse(`The file is in ${encoding}, which cannot hold every character of new_text.`);
    },
  };
}

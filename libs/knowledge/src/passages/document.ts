import type { Excerpt } from '@waggle/contracts';
import { wholeCharacter, type Passage } from './passages.js';

/** What is known of a file once it has been parsed. */
export interface Summary {
  pageCount?: number;
  scannedPages: number[];
  charCount: number;
  passageCount: number;
  termCount: number;
}

/** How a file is named in the sources that come from it. */
export type Origin = Pick<Excerpt, 'title' | 'fileId'>;

/** Keeps the indentation of the first line, which matters in code. */
export function excerptOf({ title, fileId }: Origin, passage: Passage): Excerpt {
  const { page, heading } = passage;
  const text = passage.text.replace(/^\s*\n/, '');
  const start = fileId ? passage.start + passage.text.length - text.length : undefined;
  return { title, fileId, start, page, heading, text: text.trimEnd() };
}

/**
 * At most `size` characters from `offset`, as one section for each page or heading. The piece
 * ends with a passage where it can, and `end` is the offset that reads on.
 */
export function pieceOf(
  passages: Passage[],
  offset: number,
  size: number,
): { sections: Passage[]; end: number } {
  const sections: Passage[] = [];
  const limit = offset + size;
  let end = offset;
  for (const { start, text: whole, page, heading } of passages) {
    if (start + whole.length <= offset) continue;
    if (start + whole.length > limit && end - offset >= size / 2) break;
    const to = wholeCharacter(whole, Math.min(whole.length, limit - start));
    const from = wholeCharacter(whole, Math.max(0, offset - start));
    const text = whole.slice(from, to);
    const last = sections.at(-1);
    if (last && last.page === page && last.heading === heading) last.text += text;
    else sections.push({ start: start + from, text, page, heading });
    end = start + to;
    if (to < whole.length) break;
  }
  return { sections: sections.filter(({ text }) => text.trim()), end };
}

import type { NumberedExcerpt } from '@waggle/models';
import { clippedResult } from '../prompts.js';
import { openingWithin, sizeOfText } from './size.js';

export interface Content {
  text: string;
  sources: NumberedExcerpt[];
}

const SOURCE_HEADER_TOKENS = 20;

/**
 * As much of a result as fits, from an offset on, with the way to read further. Offsets count
 * through the result's text and then through its sources.
 */
export function clip(name: string, content: Content, offset: number, tokens: number): Content {
  let length = 0;
  let end = offset;
  let room = tokens;

  function take(text: string, overhead: number): string {
    const start = length;
    length += text.length;
    if (end < start || end >= length) return '';
    // However little room there is, each part makes some headway.
    const allowed = end === offset ? Math.max(room - overhead, 2) : room - overhead;
    const shown = openingWithin(text.slice(end - start), allowed);
    end += shown.length;
    room -= sizeOfText(shown).tokens + overhead;
    return shown;
  }

  const text = take(content.text, 0);
  const sources = content.sources
    .map((source) => ({ ...source, text: take(source.text, SOURCE_HEADER_TOKENS) }))
    .filter((source) => source.text);
  if (offset === 0 && end === length) return content;

  const note = clippedResult(name, Math.min(offset, length), Math.min(end, length), length);
  return { text: text ? `${text}\n\n${note}` : note, sources };
}

import type { Section } from '../formats/format.js';

/** In order, a file's passages add up to its text, white space included. */
export interface Passage extends Section {
  /** Where it starts in that text. */
  start: number;
}

/** Stored passages depend on this: reading looks this far back for the one that holds an offset. */
export const MAX_PASSAGE_CHARS = 1200;
const MAX_HEADING_CHARS = 200;

/** Where to cut, best first. Each matches as much as it can. */
const BREAKS = [
  /^.*\n\n/s,
  /^.*[.!?。！？]\n/s,
  /^.*(?:[.!?]["'”’)]? (?=\p{Lu})|[。！？][”’」）]?)/su,
  /^.*\n/s,
  /^.*[\s，；、]/s,
];

/** The index, or the one before it where it would cut a surrogate pair in two. */
export function wholeCharacter(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

function endOfPassage(text: string, start: number): number {
  const latest = start + MAX_PASSAGE_CHARS;
  if (latest >= text.length) return text.length;
  const earliest = start + MAX_PASSAGE_CHARS / 3;
  const window = text.slice(earliest, latest);
  for (const pattern of BREAKS) {
    const match = pattern.exec(window);
    if (match) return earliest + match[0].length;
  }
  return wholeCharacter(text, latest);
}

export function* passagesOf(sections: Section[]): Generator<Passage> {
  let offset = 0;
  for (const { text, page, heading: title } of sections) {
    const heading = title?.slice(0, wholeCharacter(title, MAX_HEADING_CHARS));
    for (let start = 0; start < text.length;) {
      const end = endOfPassage(text, start);
      yield { start: offset + start, text: text.slice(start, end), page, heading };
      start = end;
    }
    offset += text.length;
  }
}

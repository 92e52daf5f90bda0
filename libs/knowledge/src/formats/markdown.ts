import type { Format, Section } from './format.js';
import { decodeText } from './text.js';

const FRONT_MATTER = /^---\n[^\n](?:.|\n){0,5000}?\n---(?=\n|$)/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HASH_HEADING = /^ {0,3}#{1,6}\s(.*)$/;
const UNDERLINE = /^ {0,3}(?:=+|-+)\s*$/;
const NOT_A_TITLE = /^(?:\s*$| {4}|\s*(?:[#>|]|[-*+]\s|\d+[.)]\s|[-=]+\s*$|```|~~~))/;

interface Heading {
  title: string;
  start: number;
  end: number;
}

function* headings(text: string): Generator<Heading> {
  let fence: string | undefined;
  let above = '';
  let start = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  while (start < text.length) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end).replace('\n', '');
    const marker = FENCE.exec(line)?.[1];
    const title = HASH_HEADING.exec(line)?.[1];
    if (fence) {
      if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
    } else if (marker) {
      fence = marker;
    } else if (title !== undefined) {
      yield { title: title.trim().replace(/\s#+$/, '').trim(), start, end };
    } else if (UNDERLINE.test(line) && !NOT_A_TITLE.test(above)) {
      yield { title: above.trim(), start: start - above.length - 1, end };
    }
    above = line;
    start = end;
  }
}

/** The sections add up to the text. A heading with nothing under it joins the next one. */
export function markdownSections(text: string): Section[] {
  const sections: Section[] = [];
  let start = 0;
  let bodyStart = 0;
  let heading: string | undefined;
  for (const next of headings(text)) {
    if (text.slice(bodyStart, next.start).trim()) {
      sections.push({ text: text.slice(start, next.start), heading });
      start = next.start;
    }
    bodyStart = next.end;
    heading = next.title || undefined;
  }
  sections.push({ text: text.slice(start), heading });
  return sections;
}

export const markdown: Format = {
  matches: (name) => /\.(md|markdown|mdx)$/i.test(name),
  read: (bytes) => ({ sections: markdownSections(decodeText(bytes)) }),
};

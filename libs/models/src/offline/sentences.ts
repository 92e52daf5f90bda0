import { terms } from '@waggle/contracts';
import type { NumberedExcerpt } from '../model.js';

export interface Sentence {
  /** As in the source, but for white space. */
  text: string;
  source: NumberedExcerpt;
  terms: Set<string>;
  isHeading: boolean;
  opensParagraph: boolean;
}

/** `Intl.Segmenter` would do, but on Node 20 its time grows with the square of the length. */
const SENTENCE_END = /(?<=[.!?]["'”’)]? )(?!\p{Ll})|(?<=[。！？][”’」）]?)(?![。！？”’」）])/u;
const MARKER = /^(?:#{1,6}\s+|[-*+•>]\s+|\d{1,3}[.)]\s+)/;
const TABLE_ROW = /^\s*\||\S\t+\S/;
const ENDS_SENTENCE = /[.!?:。！？：)）]["'”’]?$/;
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Jr|No|Fig|Eq|vs|al|e\.g|i\.e)\.\s*$/u;
const PROSE_FILE = /^[^.]*$|\.(?:md|markdown|txt|rst|pdf)$/i;
/** Shorter lines were broken on purpose, not wrapped. */
const WRAPPED_LINE_BYTES = 50;
/** A quote is at most this long, and ends at a space or a comma where it can. */
const PART = /.{1,600}$|.{200,600}[\s，、；]|.{1,600}/gsu;

export function sentencesOf(source: NumberedExcerpt): Sentence[] {
  return paragraphsOf(source).flatMap((paragraph) => {
    const body = paragraph.replace(MARKER, '');
    const isHeading = paragraph.startsWith('#') || body === source.heading;
    return split(body).map((text, at) => ({
      text,
      source,
      terms: new Set(terms(text)),
      isHeading,
      opensParagraph: at === 0,
    }));
  });
}

/** Lines, with those that an editor wrapped joined again. */
function paragraphsOf({ title, text }: NumberedExcerpt): string[] {
  const paragraphs: string[][] = [];
  let runsOn = false;
  for (const raw of text.split('\n')) {
    const line = raw.replace(/\s+/g, ' ').trim();
    const isRow = TABLE_ROW.test(raw);
    if (runsOn && line && !isRow && !MARKER.test(line)) paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
    runsOn =
      PROSE_FILE.test(title) &&
      Buffer.byteLength(line) >= WRAPPED_LINE_BYTES &&
      !isRow &&
      !line.startsWith('#') &&
      !ENDS_SENTENCE.test(line);
  }
  return paragraphs.map((lines) => lines.join(' ')).filter((line) => /[\p{L}\p{N}]/u.test(line));
}

function split(paragraph: string): string[] {
  const sentences: string[] = [];
  let open = '';
  for (const segment of paragraph.split(SENTENCE_END)) {
    open += segment;
    if (ABBREVIATION.test(segment)) continue;
    sentences.push(open);
    open = '';
  }
  return [...sentences, open]
    .flatMap((sentence) => sentence.match(PART) ?? [])
    .map((part) => part.trim())
    .filter(Boolean);
}

import { terms, type Citation } from '@waggle/contracts';
import { findMarkers, type Marker } from './markers.js';
import type { Source } from './sources.js';

const SENTENCE_END = /[.!?]["'”’)]*\s+|[。！？]["'”’）」]*|\n+/g;
const CLAIM_CHARS = 2000;
/** Less than this turns up in a source by chance. */
const MIN_VERBATIM_TERMS = 3;

type Span = [number, number];

function sentencesOf(text: string): Span[] {
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  return [0, ...ends]
    .map((start, index): Span => [start, ends[index] ?? text.length])
    .filter(([start, end]) => /[\p{L}\p{N}]/u.test(text.slice(start, end)));
}

/** Each marker with the sentence before it. Markers side by side share theirs. */
function claimsOf(answer: string): { claim: string; marker: Marker; place: Span }[] {
  let claim = '';
  let start = 0;
  let from = 0;
  return findMarkers(answer).map((marker) => {
    const before = answer.slice(Math.max(from, marker.start - CLAIM_CHARS), marker.start);
    const sentence = sentencesOf(before).at(-1);
    if (sentence) claim = plain(before.slice(...sentence));
    if (sentence) start = marker.start - before.length + sentence[0];
    from = marker.end;
    return { claim, marker, place: [start, marker.end] };
  });
}

/** Without the Markdown and punctuation that lead into a sentence, and without escapes. */
function plain(markdown: string): string {
  return markdown
    .replace(/^(?:[\s>#,;:，；：、]|[-*+]\s|\d+\.\s)+/, '')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .trim();
}

/** Only spacing, case, emphasis and the marks around a quotation may differ. */
function comparable(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[*"“”「」]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s…]+|[\s.。…]+$/g, '');
}

function isVerbatim(claim: string, text: string): boolean {
  if (terms(claim).length < MIN_VERBATIM_TERMS) return false;
  const [needle, haystack] = [comparable(claim), comparable(text)];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    if (standsAlone(haystack, at, at + needle.length)) return true;
  }
  return false;
}

/** "costs 12" is not in "costs 120", nor "12 days" in "3.12 days", nor "5 °C" in "-5 °C". */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(start - 2, 0), start);
  const after = text.slice(end, end + 2);
  return !/(?:[a-z\d−-]|\d[.,])$/.test(before) && !/^(?:[a-z\d%]|[.,]\d)/.test(after);
}

/** Finds, for any claim, the sentence of one text that shares the most terms with it. */
function sentenceFinder(text: string): (claim: string) => Span {
  const sentences = sentencesOf(text).map((span) => ({
    span,
    words: new Set(terms(text.slice(...span))),
  }));
  return (claim) => {
    const wanted = [...new Set(terms(claim))];
    let best = { shared: 0, span: [0, Math.min(text.length, CLAIM_CHARS)] as Span };
    for (const { span, words } of sentences) {
      const shared = wanted.filter((word) => words.has(word)).length;
      if (shared > best.shared) best = { shared, span };
    }
    return best.span;
  };
}

/**
 * One citation per claim and number. A number without a source is unsupported, and a verbatim
 * quotation is supported. Shared words only choose the passage to show: they certify nothing.
 */
export function checkCitations(answer: string, sources: Map<number, Source>): Citation[] {
  const finders = new Map<number, (claim: string) => Span>();
  const citations = new Map<string, Citation>();

  function check(claim: string, number: number, place: Span): Citation {
    const source = sources.get(number);
    if (!source) return { claim, place, number, verdict: 'UNSUPPORTED', reason: 'DANGLING' };
    const text = source.text ?? '';
    const find = finders.get(number) ?? sentenceFinder(text);
    finders.set(number, find);
    const verdict = isVerbatim(claim, text) ? 'SUPPORTED' : 'UNVERIFIED';
    const reason = verdict === 'SUPPORTED' ? 'VERBATIM' : 'NOT_JUDGED';
    return { claim, place, number, sourceId: source.id, span: find(claim), verdict, reason };
  }

  for (const { claim, marker, place } of claimsOf(answer)) {
    for (const number of marker.numbers) {
      const key = `${number} ${claim}`;
      if (!citations.has(key)) citations.set(key, check(claim, number, place));
    }
  }
  return [...citations.values()];
}

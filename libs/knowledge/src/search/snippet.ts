import { placesOf, queryTerms } from '@waggle/contracts';
import { wholeCharacter } from '../passages/passages.js';

const SNIPPET_CHARS = 200;
const LEAD_CHARS = 40;
/** The best stretch is looked for among the first so many matches. */
const MAX_PLACES = 200;

export interface Snippet {
  text: string;
  /** From and to, in order and apart from each other. */
  matches: [number, number][];
}

/** On one line, the stretch of a text that holds the most of a query's terms. */
export function snippetOf(whole: string, query: string): Snippet {
  const text = whole.replace(/\s+/g, ' ').trim();
  const places: { term: string; from: number; to: number }[] = [];
  for (const place of placesOf(text, new Set(queryTerms(query)))) {
    if (places.push(place) === MAX_PLACES) break;
  }
  const within = (start: number, chars: number) =>
    places.filter(({ from, to }) => from >= start && to <= start + chars);

  let best = { from: 0, terms: 0 };
  for (const { from } of places) {
    const terms = new Set(within(from, SNIPPET_CHARS - LEAD_CHARS).map(({ term }) => term)).size;
    if (terms > best.terms) best = { from, terms };
  }
  const earliest = Math.max(0, Math.min(best.from - LEAD_CHARS, text.length - SNIPPET_CHARS));
  const wordStart = earliest > 0 ? text.slice(earliest, best.from).indexOf(' ') + 1 : 0;
  const start = wholeCharacter(text, earliest + Math.min(wordStart, LEAD_CHARS));
  const end = wholeCharacter(text, start + SNIPPET_CHARS);

  const lead = start > 0 ? '…' : '';
  const matches: Snippet['matches'] = [];
  for (const place of within(start, end - start)) {
    const [from, to] = [place.from - start + lead.length, place.to - start + lead.length];
    const last = matches.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else matches.push([from, to]);
  }
  return { text: lead + text.slice(start, end) + (end < text.length ? '…' : ''), matches };
}

import type { Citation, Span } from '@waggle/contracts';
import type { Source } from '../sources/sources.js';
import type { CheckedClaim } from './check.js';
import { wordsOf } from './phrases.js';
import { isTranslated, piecesOf } from './quotations.js';
import { SourceIndex } from './source-index.js';

/** What a judge says of one claim. `absent` means that the sources do not say it, or not all of it. */
export interface Judgment {
  verdict: 'supported' | 'contradicted' | 'absent';
  quotes: string[];
}

/** A source up to this long is shown whole. Of a longer one, about as much is shown for a claim. */
const EXCERPT_CHARS = 4000;
/** A shorter quote shows nothing, unless it is a whole sentence or row. */
const MIN_QUOTE_WORDS = 3;

/**
 * The parts of a source that bear on a claim: its opening, which holds a title or a table's header,
 * and the best sentences with their neighbours. It is `blind` if no words led to them.
 */
export function excerptFor(claim: CheckedClaim, source: Source): { spans: Span[]; blind: boolean } {
  const { text, passages, scripts } = SourceIndex.of(source);
  if (text.length <= EXCERPT_CHARS) return { spans: [[0, text.length]], blind: false };

  const ranked = passages.ranked(claim.text);
  const blind = ranked.length === 0 || isTranslated(claim.text, scripts);
  const chosen = new Map<number, Span>();
  let room = EXCERPT_CHARS;
  const take = (at: number) => {
    const span = passages.sentences[at];
    if (!span || chosen.has(at)) return;
    chosen.set(at, span);
    room -= span[1] - span[0];
  };
  take(0);
  for (const at of ranked) if (room > 0) [at, at - 1, at + 1].forEach(take);
  for (let at = 1; blind && room > 0 && at < passages.sentences.length; at++) take(at);
  return { spans: [...chosen.values()], blind };
}

/** The sentences that hold a quote. It may leave words out, but all of its pieces must be there. */
function locate(quote: string, source: Source): Span | undefined {
  const { text, phrases, passages } = SourceIndex.of(source);
  const whole = phrases.first(quote) ? [quote] : piecesOf(quote);
  const [longest = '', ...others] = whole.sort((a, b) => b.length - a.length);
  const found = phrases.first(longest);
  if (!found || !others.every((piece) => phrases.first(piece))) return undefined;
  const span = passages.around(found);
  const least = Math.min(MIN_QUOTE_WORDS, wordsOf(text.slice(...span)).length);
  return wordsOf(longest).length >= least ? span : undefined;
}

/** The claim's citations after a judgment. One with a quote that no cited source holds is void. */
export function citeJudgment(claim: CheckedClaim, { verdict, quotes }: Judgment): Citation[] {
  const sources = [...claim.open];
  const evidence = new Map<number, Span>();
  for (const quote of verdict === 'absent' ? [] : quotes) {
    const found = sources.flatMap(([number, source]) => {
      const span = locate(quote, source);
      return span ? { number, span } : [];
    });
    if (found.length === 0) return claim.citations;
    for (const { number, span } of found) evidence.set(number, evidence.get(number) ?? span);
  }
  const isUsable =
    verdict === 'absent'
      ? sources.every(([, source]) => !excerptFor(claim, source).blind)
      : evidence.size > 0;
  if (!isUsable) return claim.citations;

  return claim.citations.map((citation): Citation => {
    if (!claim.open.has(citation.number)) return citation;
    const span = evidence.get(citation.number);
    const judged = { ...citation, span: span ?? citation.span, reason: 'JUDGED' } as const;
    if (verdict !== 'supported') return { ...judged, verdict: 'UNSUPPORTED' };
    return span ? { ...judged, verdict: 'SUPPORTED' } : citation;
  });
}

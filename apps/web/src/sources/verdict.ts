import type { CitationFragment, Verdict } from '../generated/graphql.js';

/** The text of a paragraph on either side of a citation mark. */
export interface Place {
  before: string;
  after: string;
}

/** Claims and paragraphs differ in marks and Markdown, but not in words. */
function words(text: string): string {
  return text.replace(/\[[\d\s,，]+\]|[^\p{L}\p{N}]/gu, '');
}

/**
 * One source can support one claim and not another, so a mark takes the verdict of the claim that
 * begins nearest before it. Where none is found there, only a verdict that all share is shown.
 */
export function verdictAt(place: Place, citations: CitationFragment[]): Verdict {
  const [first] = citations;
  if (citations.every(({ verdict }) => verdict === first?.verdict)) {
    return first?.verdict ?? 'UNVERIFIED';
  }
  const before = words(place.before);
  const paragraph = before + words(place.after);
  const [nearest] = citations
    .map(({ claim, verdict }) => ({
      verdict,
      start: paragraph.lastIndexOf(words(claim), before.length - 1),
    }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => b.start - a.start);
  return nearest?.verdict ?? 'UNVERIFIED';
}

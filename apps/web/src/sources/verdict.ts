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

/** The claim that a mark belongs to: the one that begins nearest before it. */
export function claimAt(place: Place, citations: CitationFragment[]): CitationFragment | undefined {
  const before = words(place.before);
  const paragraph = before + words(place.after);
  const [nearest] = citations
    .map((citation) => ({
      citation,
      start: paragraph.lastIndexOf(words(citation.claim), before.length - 1),
    }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => b.start - a.start);
  return nearest?.citation;
}

/**
 * One source can support one claim and not another, so a mark takes the verdict of its own claim.
 * Where that is not found, only a verdict that all share is shown.
 */
export function verdictAt(place: Place, citations: CitationFragment[]): Verdict {
  const [first] = citations;
  const shared = citations.every(({ verdict }) => verdict === first?.verdict);
  return (shared ? first : claimAt(place, citations))?.verdict ?? 'UNVERIFIED';
}

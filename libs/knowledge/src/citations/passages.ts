import { terms, type Span } from '@waggle/contracts';
import { hasWords, lastAtMost, sentencesOf } from './sentences.js';

/** A longer sentence is cut, at a space where there is one. */
const PART = /[^]{1,600}$|[^]{200,600}\s|[^]{1,600}/gu;
/** A line break before a small letter, in a long line that has not ended, only wraps it. */
const WRAP = /\r?\n(?=\p{Ll})(?<=[^\n|\t]{40}[\p{L}\p{N},] ?\r?\n)/gu;
/** A term in more sentences than this tells little, and only these many of them are scored. */
const MAX_POSTINGS = 200;
/** How much a sentence gains from the claim's words in its neighbours. */
const NEIGHBOUR_SHARE = 0.15;
/** A neighbour is shown too if it adds this much of what the best sentence has. */
const WORTH_ADDING = 0.25;

/** "18,000" and "18000" are one term, and so are "café" and "cafe". */
function termsOf(text: string): Set<string> {
  const bare = text.normalize('NFD').replace(/[\u0300-\u036f]|(?<=\d),(?=\d{3})/g, '');
  return new Set(terms(bare));
}

/** Ranks the sentences of one text by the rare words that they share with a claim. */
export class Passages {
  readonly sentences: Span[] = [];
  private readonly starts: number[];
  private readonly terms: Set<string>[];
  private readonly postings = new Map<string, number[]>();

  constructor(text: string) {
    const unwrapped = text.replace(WRAP, (wrap) => ' '.repeat(wrap.length));
    for (const [start, end] of sentencesOf(unwrapped)) {
      for (const { 0: part, index } of text.slice(start, end).matchAll(PART)) {
        if (hasWords(part)) this.sentences.push([start + index, start + index + part.length]);
      }
    }
    this.starts = this.sentences.map(([start]) => start);
    this.terms = this.sentences.map((span) => termsOf(text.slice(...span)));
    this.terms.forEach((own, at) => {
      for (const term of own) {
        const postings = this.postings.get(term);
        if (postings) postings.push(at);
        else this.postings.set(term, [at]);
      }
    });
  }

  indexAt(offset: number): number {
    return Math.max(lastAtMost(this.starts, offset), 0);
  }

  /** From one sentence to another, as far as they exist. */
  between(first: number, last: number): Span {
    const end = this.sentences[Math.min(last, this.sentences.length - 1)]?.[1] ?? 0;
    return [this.sentences[Math.max(first, 0)]?.[0] ?? 0, end];
  }

  /** The whole sentences that a span touches. */
  around([start, end]: Span): Span {
    return this.between(this.indexAt(start), this.indexAt(end - 1));
  }

  /** The indexes of the sentences that share anything with the claim, best first. */
  ranked(claim: string): number[] {
    const scores = new Map<number, number>();
    const common: [string, number][] = [];
    for (const term of termsOf(claim)) {
      const postings = this.postings.get(term) ?? [];
      const weight = this.weight(term);
      const isCommon = postings.length > MAX_POSTINGS;
      if (isCommon) common.push([term, weight]);
      for (const at of postings.slice(0, MAX_POSTINGS)) {
        scores.set(at, (scores.get(at) ?? 0) + (isCommon ? 0 : weight));
      }
    }
    for (const [term, weight] of common) {
      for (const [at, score] of scores)
        if (this.terms[at]?.has(term)) scores.set(at, score + weight);
    }
    const near = (at: number) => Math.max(scores.get(at - 1) ?? 0, scores.get(at + 1) ?? 0);
    return [...scores]
      .map(([at, score]) => ({ at, score: score + NEIGHBOUR_SHARE * near(at) }))
      .sort((a, b) => b.score - a.score || a.at - b.at)
      .map(({ at }) => at);
  }

  /** The best sentence, with one neighbour if that holds much of the rest of the claim. */
  best(claim: string): Span {
    const [at = 0] = this.ranked(claim);
    const wanted = [...termsOf(claim)];
    const rest = wanted.filter((term) => !this.terms[at]?.has(term));
    const [before, after] = [this.share(rest, at - 1), this.share(rest, at + 1)];
    if (Math.max(before, after) <= WORTH_ADDING * this.share(wanted, at))
      return this.between(at, at);
    return before > after ? this.between(at - 1, at) : this.between(at, at + 1);
  }

  private share(wanted: string[], at: number): number {
    const own = this.terms[at];
    return wanted.reduce((sum, term) => sum + (own?.has(term) ? this.weight(term) : 0), 0);
  }

  private weight(term: string): number {
    return Math.log(1 + this.sentences.length / (this.postings.get(term)?.length ?? 1));
  }
}

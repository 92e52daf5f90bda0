import { terms } from '@waggle/contracts';
import type { NumberedExcerpt } from '../model.js';
import { sentencesOf, type Sentence } from './sentences.js';
import { missingFrom, wordsOf } from './words.js';

const MAX_QUOTES = 3;
/** A further sentence is quoted if it scores this share of the best one. */
const CLOSE_TO_BEST = 0.6;
/** What a term counts for when it is not in the sentence itself, but near it. */
const WEIGHT = { heading: 0.7, previous: 0.4, passage: 0.25 };
/** Shares of the question's words that the best passage must pass. */
const COVERAGE = { sure: 0.5, related: 0.25 };

export interface Matches {
  sentences: Sentence[];
  /** False if the best passage lacks half of the question's words or more. */
  sure: boolean;
}

/** The sentences that share the most, and the rarest, terms with a question. Best first. */
export function bestSentences(question: string, sources: NumberedExcerpt[]): Matches {
  const passages = sources.map((source) => {
    const sentences = sentencesOf(source);
    const heading = new Set(terms(source.heading ?? ''));
    const own = sentences.flatMap((sentence) => [...sentence.terms]);
    return { sentences, heading, all: new Set([...own, ...heading, ...terms(source.title)]) };
  });
  const everySentence = passages.flatMap(({ sentences }) => sentences);
  const rarities = [...new Set(terms(question))].map((term) => {
    const holders = everySentence.filter((sentence) => sentence.terms.has(term)).length;
    return { term, rarity: Math.log(1 + everySentence.length / (holders + 0.5)) };
  });

  const ranked = passages
    .flatMap(({ sentences, heading, all }) =>
      sentences.flatMap((sentence, at) => {
        const holds = (term: string) => sentence.terms.has(term) || heading.has(term);
        if (sentence.isHeading || !rarities.some(({ term }) => holds(term))) return [];
        const weight = (term: string) => {
          if (sentence.terms.has(term)) return 1;
          if (heading.has(term)) return WEIGHT.heading;
          if (sentences[at - 1]?.terms.has(term)) return WEIGHT.previous;
          return all.has(term) ? WEIGHT.passage : 0;
        };
        const score = rarities.reduce((sum, { term, rarity }) => sum + rarity * weight(term), 0);
        return { sentence, score, all };
      }),
    )
    .sort((one, other) => other.score - one.score);

  const [best] = ranked;
  const words = wordsOf(question);
  const coverage = best ? 1 - missingFrom(best.all, words).length / words.length : 0;
  if (!best || coverage <= COVERAGE.related) return { sentences: [], sure: false };

  const close = ranked.filter(({ score }) => score >= best.score * CLOSE_TO_BEST);
  const sentences = distinct(close.map(({ sentence }) => sentence)).slice(0, MAX_QUOTES);
  return { sentences, sure: coverage > COVERAGE.sure };
}

export function distinct(sentences: Sentence[]): Sentence[] {
  const seen = new Set<string>();
  return sentences.filter(({ text }) => !seen.has(text) && seen.add(text));
}

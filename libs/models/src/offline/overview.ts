import type { NumberedExcerpt } from '../model.js';
import { distinct } from './best-sentences.js';
import { sentencesOf, type Sentence } from './sentences.js';

const ANNOUNCES =
  /\b(?:we (?:\w+ )?(?:propose|present|introduce|describe)|this (?:paper|work|article|report|study|document) (?:\w+s)\b|in this (?:paper|work|article|report|study))|(?:本文|我们|本研究|本报告).{0,12}(?:提出|介绍|研究|设计)/i;
const CLAIMS =
  /\b(?:(?:our|key|main|fundamental) (?:insight|idea|goal|contribution|result|finding)s?|we (?:show|find|conclude)|the (?:goal|aim|purpose) of)\b|结果表明|目的是|目标是|旨在/i;
/** An announcement like this leaves its substance to the paragraphs after it. */
const POINTS_AHEAD = /\b(?:the following|as follows)\b|以下|如下/i;
const ANNOUNCED_POINTS = 3;
const ABSTRACT = /^(?:abstract|(?:executive )?summary|摘 ?要)(?:$|[:：.—])/i;
/** Not a question, a footnote or a numbered label. */
const STATEMENT = /^(?!\d{1,2} ?\p{Lu}).*[.!。！]["”)]?$/u;
const ABSTRACT_SENTENCES = 4;
/** Fewer terms than this make a label or a fragment. */
const FULL_SENTENCE_TERMS = 4;
/** With fewer full sentences, a file is a list or a table, and its first lines say the most. */
const PROSE_SHARE = 0.15;

/**
 * The sentences that best tell what the start of a file is about: what its authors announce,
 * first, and then in their own order its abstract and what opens its sections.
 */
export function overviewOf(sources: NumberedExcerpt[], count: number): Sentence[] {
  const all = distinct(sources.flatMap(sentencesOf));
  const body = all.filter(({ isHeading }) => !isHeading);
  const prose = body.filter(
    ({ text, terms }) => terms.size >= FULL_SENTENCE_TERMS && STATEMENT.test(text),
  );
  if (prose.length < body.length * PROSE_SHARE || prose.length === 0) {
    return (body.length > 0 ? body : all).slice(0, count);
  }

  const abstractAt = all.findIndex(({ text }) => ABSTRACT.test(text));
  const abstract = abstractAt < 0 ? [] : all.slice(abstractAt, abstractAt + ABSTRACT_SENTENCES + 1);
  const typicality = typicalityIn(prose);
  const points = announcedPoints(body, new Set(prose));
  const scored = prose.map((sentence, at) => {
    const opensSection = at === 0 || prose[at - 1]?.source.heading !== sentence.source.heading;
    const announces = ANNOUNCES.test(sentence.text) || points.includes(sentence);
    const score =
      4 * Number(announces) +
      3 * Number(abstract.includes(sentence)) +
      2 * Number(CLAIMS.test(sentence.text)) +
      1.5 * Number(opensSection) +
      0.5 * Number(sentence.opensParagraph) +
      typicality(sentence);
    return { sentence, score, place: announces ? at - prose.length : at };
  });
  return scored
    .sort((one, other) => other.score - one.score)
    .slice(0, count)
    .sort((one, other) => one.place - other.place)
    .map(({ sentence }) => sentence);
}

/** The first full sentence of each paragraph that follows "we present the following". */
function announcedPoints(body: Sentence[], prose: Set<Sentence>): Sentence[] {
  const at = body.findIndex(({ text }) => ANNOUNCES.test(text) && POINTS_AHEAD.test(text));
  if (at < 0) return [];
  const points: Sentence[] = [];
  let wanted = false;
  for (const sentence of body.slice(at + 1)) {
    if (sentence.source.heading !== body[at]?.source.heading) break;
    wanted ||= sentence.opensParagraph;
    if (!wanted || !prose.has(sentence)) continue;
    if (points.push(sentence) === ANNOUNCED_POINTS) break;
    wanted = false;
  }
  return points;
}

/** From 0 to 1: how widely a sentence's terms are used in the others. */
function typicalityIn(sentences: Sentence[]): (sentence: Sentence) => number {
  const uses = new Map<string, number>();
  for (const { terms } of sentences) {
    for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  }
  return ({ terms }) =>
    [...terms].reduce((sum, term) => sum + (uses.get(term) ?? 0), 0) /
    (terms.size * sentences.length);
}

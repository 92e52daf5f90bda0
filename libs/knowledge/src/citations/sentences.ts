import type { Span } from '@waggle/contracts';

/** Stands in for each character of a citation marker, so that offsets hold. */
export const MARK = '\uE000';

const CLOSERS = String.raw`["'”’)）」*_]{0,4}`;
const MARKS = String.raw`(?:[ ,]{0,2}${MARK}{1,400}(?!${MARK})){0,50}`;
const END = new RegExp(
  [
    String.raw`[.!?]${CLOSERS}${MARKS}[ \t]+(?![ \t\p{Ll}])`,
    String.raw`[。！？]${CLOSERS}${MARKS}`,
    String.raw`\n`,
  ].join('|'),
  'gu',
);
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Capt|vs|cf|e\.g|i\.e)$/u;
const BEFORE_NUMBER =
  /\b(?:nos?|figs?|eq|vol|pp?|art|sec|ch|ca?|approx|est|rs|al|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
const LIST_NUMBER = /(?:^|\n)[ \t>#*]*\d{1,3}$/;
const LOOK_BACK = 12;

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function endsSentence(text: string, { 0: end, index }: RegExpExecArray): boolean {
  if (!/^\.[ \t*]/.test(end)) return true;
  const before = text.slice(Math.max(index - LOOK_BACK, 0), index);
  if (LIST_NUMBER.test(before)) return false;
  if (!/^\.[ \t]+$/.test(end)) return true;
  if (ABBREVIATION.test(before)) return false;
  return !(BEFORE_NUMBER.test(before) && /[\d(]/.test(text.charAt(index + end.length)));
}

/** They cover the text. A line break ends a sentence, and markers after a full stop belong to it. */
export function sentencesOf(text: string): Span[] {
  const ends = [...text.matchAll(END)]
    .filter((end) => endsSentence(text, end))
    .map((end) => end.index + end[0].length);
  return [0, ...ends]
    .map((start, index): Span => [start, ends[index] ?? text.length])
    .filter(([start, end]) => start < end);
}

/** The index of the last of these ascending values that is at most `value`, or -1. */
export function lastAtMost(values: ArrayLike<number>, value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? Infinity) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

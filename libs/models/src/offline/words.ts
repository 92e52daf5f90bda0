import { terms } from '@waggle/contracts';

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** The words that carry a text's meaning, each as its terms. A lone Han character carries little. */
export function wordsOf(text: string): string[][] {
  const words = [...segmenter.segment(text)].map(({ segment }) => segment);
  const long = words.filter((word) => !/^\p{sc=Han}$/u.test(word)).map(terms);
  const found = long.filter((word) => word.length > 0);
  return found.length > 0 ? found : terms(text).map((term) => [term]);
}

/** The text without the words that another one holds. Empty if no word is left. */
export function without(other: string, text: string): string {
  const known = new Set(terms(other));
  const kept = [...segmenter.segment(text)].map(({ segment }) => {
    const word = terms(segment);
    return word.length > 0 && word.every((term) => known.has(term)) ? ' ' : segment;
  });
  return missingFrom(known, wordsOf(text)).length > 0 ? kept.join('').trim() : '';
}

/** The words whose terms are not all among those given. */
export function missingFrom(known: ReadonlySet<string>, words: string[][]): string[][] {
  return words.filter((word) => !word.every((term) => known.has(term)));
}

import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a about also am an and any are as at be been being but by can could did do does for from had has
  have he her him his how i if in into is it its me my of on or our please s she should so some such
  t than that the their them then there these they this those to was we were what when where which
  who whom whose why will with would you your 的 了 是 在 和 与 吗 呢 吧 请`.split(/\s+/),
);
const CHINESE_QUESTION_WORDS = /为什么|什么|怎么样|怎么|怎样|如何|哪些|哪个|哪里|多少|请问/g;

/** Scripts whose words are not set apart by spaces, or carry their particles with them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const LONGEST_STEMMED = 40;

/**
 * The units by which a query and a text are matched, in order and with repeats: English stems
 * without stop words, numbers, and overlapping pairs of CJK characters.
 */
export function terms(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replace(CHINESE_QUESTION_WORDS, ' ');
  const found: string[] = [];
  for (const [run, unspaced] of plain.matchAll(RUN)) {
    if (STOP_WORDS.has(run)) continue;
    if (unspaced) addPairs([...run], found);
    else found.push(run.length > LONGEST_STEMMED ? run : stemmer(run));
  }
  return found;
}

function addPairs(characters: string[], found: string[]): void {
  if (characters.length === 1) found.push(...characters);
  for (let at = 1; at < characters.length; at++) {
    found.push(`${characters[at - 1]}${characters[at]}`);
  }
}

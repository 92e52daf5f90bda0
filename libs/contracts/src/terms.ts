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
const HAN = /\p{sc=Han}/gu;
const LONGEST_STEMMED = 40;
const REMEMBERED_STEMS = 50_000;

const stems = new Map<string, string>();

function stemOf(word: string): string {
  if (word.length > LONGEST_STEMMED) return word;
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size === REMEMBERED_STEMS) stems.clear();
    // A copy, because a slice would keep alive the whole text that it was cut from.
    const own = [...word].join('');
    stems.set(own, (stem = stemmer(own)));
  }
  return stem;
}

export interface Analysis {
  terms: string[];
  /** The Chinese characters within its pairs, by which one character finds its words. */
  characters: string[];
}

export function analyse(text: string): Analysis {
  const plain = text.normalize('NFKC').toLowerCase().replace(CHINESE_QUESTION_WORDS, ' ');
  const found: Analysis = { terms: [], characters: [] };
  for (const [run, unspaced] of plain.matchAll(RUN)) {
    if (STOP_WORDS.has(run)) continue;
    if (unspaced) addPairs(run, found);
    else found.terms.push(stemOf(run));
  }
  return found;
}

function addPairs(run: string, found: Analysis): void {
  const characters = [...run];
  if (characters.length === 1) return void found.terms.push(run);
  for (let at = 1; at < characters.length; at++) {
    found.terms.push(`${characters[at - 1]}${characters[at]}`);
  }
  for (const character of run.match(HAN) ?? []) found.characters.push(character);
}

/**
 * The units by which a query and a text are matched, in order and with repeats: English stems
 * without stop words, numbers, and overlapping pairs of CJK characters.
 */
export function terms(text: string): string[] {
  return analyse(text).terms;
}

/** A query's distinct terms. Asked for alone, even 和 is no stop word: it finds 和平. */
export function queryTerms(query: string): string[] {
  const found = terms(query);
  return [...new Set(found.length > 0 ? found : query.match(HAN))];
}

/** Where in a text these terms stand, in order. Pairs of characters may overlap. */
export function* placesOf(
  text: string,
  wanted: ReadonlySet<string>,
): Generator<{ term: string; from: number; to: number }> {
  for (const { 0: run, 1: unspaced, index } of text.matchAll(RUN)) {
    const pieces = unspaced ? [...run] : [run];
    let from = index;
    for (const [at, piece] of pieces.entries()) {
      for (const written of [piece + (pieces[at + 1] ?? ''), piece]) {
        const term = (unspaced ? [written] : terms(written)).find((each) => wanted.has(each));
        if (term) yield { term, from, to: from + written.length };
        if (term || written === piece) break;
      }
      from += piece.length;
    }
  }
}

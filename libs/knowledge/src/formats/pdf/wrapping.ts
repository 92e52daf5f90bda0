const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u3000-\\u303F\\uFF00-\\uFFEF]';
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'u');
const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const BROKEN_WORD = /((?:\p{L}{1,40}-){0,5}\p{L}{1,40})[-\u2010]$/u;
const PREFIX = /^(?:under|over|with|there|where|some|every|counter|back|down)$/;
const LONGEST_SUFFIX = 6;

/** The words that a document uses, without the halves of those that its lines break. */
export function vocabularyOf(lines: string[]): Set<string> {
  const vocabulary = new Set<string>();
  let broken = false;
  for (const line of lines) {
    const words = line.toLowerCase().match(WORD) ?? [];
    const first = broken ? 1 : 0;
    broken = /[-\u2010]$/.test(line);
    for (const word of words.slice(first, broken ? -1 : undefined)) vocabulary.add(word);
  }
  return vocabulary;
}

/** Whether `head-tail` is a compound, rather than one word that the typesetter broke. */
function isCompound(head: string, tail: string, vocabulary: Set<string>): boolean {
  if (vocabulary.has(head + tail)) return false;
  if (head.includes('-') || vocabulary.has(`${head}-${tail}`)) return true;
  const isWord = (half: string) => half.length > 3 && vocabulary.has(half) && !PREFIX.test(half);
  return isWord(head) && (isWord(tail) || tail.length > LONGEST_SUFFIX);
}

/** A line that runs on into the next, with the ending that joins the two. */
export function runOn(line: string, next: string, vocabulary: Set<string>): string {
  if (line.endsWith('\u00AD')) return line.slice(0, -1);
  const head = /[-\u2010]$/.test(line) && BROKEN_WORD.exec(line)?.[1];
  const tail = /^\p{Ll}+/u.exec(next)?.[0];
  if (head && tail && !isCompound(head.toLowerCase(), tail, vocabulary)) return line.slice(0, -1);
  const tight = /\S[-\u2010–—/]$/.test(line) || ENDS_UNSPACED.test(line);
  return tight || STARTS_UNSPACED.test(next) ? line : `${line} `;
}

/** How many characters at the start of a line could not have been split over two. */
export function firstWordLength(line: string): number {
  return STARTS_UNSPACED.test(line) ? 2 : (/^[!-~\u00A1-\u2FFF]*/.exec(line)?.[0].length ?? 0);
}

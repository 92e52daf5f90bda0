/** A straight mark after a letter or digit is inches, or closes something. */
export const QUOTATION =
  /(?<![A-Za-z\d])"(?=\S)[^"\n]{1,1000}"|“[^“”\n]{1,1000}”|「[^「」\n]{1,1000}」|«[^«»\n]{1,1000}»/g;
const OMISSION = /…+|\.{3}|\. \. \.|\[[^[\]]*\]/;
const HAN = /\p{sc=Han}/gu;
/** Fewer words in quotation marks are a name or a manner of speaking. */
const MIN_WORDS = 3;

function wordCount(text: string): number {
  const characters = text.match(HAN)?.length ?? 0;
  return characters / 2 + (text.replace(HAN, ' ').match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0);
}

/** A work's name, which sources shorten and spell as they like, has capitals on all its long words. */
function isTitle(quoted: string): boolean {
  return (
    /\p{Lu}/u.test(quoted) &&
    !/(?<![\p{L}'’])(?!with\b|from\b)\p{Ll}{4}|\p{sc=Han}/u.test(quoted) &&
    /\s\p{Lu}\p{Ll}/u.test(quoted)
  );
}

/** What a claim quotes, cut where it leaves words out or puts in its own. */
export function quotationsIn(claim: string): string[] {
  return (claim.match(QUOTATION) ?? [])
    .filter((quoted) => !isTitle(quoted))
    .flatMap((quoted) => piecesOf(quoted.slice(1, -1)))
    .filter((piece) => wordCount(piece) >= MIN_WORDS);
}

export function piecesOf(quotation: string): string[] {
  return quotation
    .split(OMISSION)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

const SCRIPTS = ['Han', 'Hangul', 'Cyrillic', 'Arabic', 'Latin'].map(
  (name) => new RegExp(String.raw`\p{sc=${name}}`, 'u'),
);

/** True if the words are in a script that the source does not use, so that none can match. */
export function isTranslated(words: string, sourceScripts: Set<RegExp>): boolean {
  const script = SCRIPTS.find((each) => each.test(words));
  return script !== undefined && !sourceScripts.has(script);
}

export function scriptsOf(text: string): Set<RegExp> {
  return new Set(SCRIPTS.filter((script) => script.test(text)));
}

/** One pair of citation brackets in Markdown, such as `[2]`, `[1-3]`, `[Source 2, p. 4]` or `【2】`. */
export interface Marker {
  start: number;
  end: number;
  numbers: number[];
}

const FENCED_CODE = String.raw`^[ \t>]{0,40}(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t>]{0,40}\k<fence>|(?![^]))`;
const INLINE_CODE = String.raw`(?<!\x60)(?<ticks>\x60{1,2})(?!\x60)[^\n]{1,2000}?(?<!\x60)\k<ticks>(?!\x60)`;
const ESCAPE = String.raw`\\.`;
const ITEM = String.raw`(?:[1-9]\d{0,2} ?[-–] ?\d{1,3}|\d{1,6})`;
const LABEL = String.raw`(?:(?:sources?|ref|citation|cite|来源|资料)[:：]? ?)?`;
const LIST = String.raw`${ITEM}(?:(?: ?[,，、;] ?| and )${LABEL}${ITEM}){0,50}`;
const LOCATOR = String.raw`(?:†[^\]】\n]{0,40}|[,，] ?(?:pp?\.|pages?|第) ?\d[\d–-]{0,12}(?: ?页)?)?`;
/** A year, an interval from 0, and a link whose text is a large number. */
const NO_CITATION = String.raw`(?:19|20)\d\d\]|0,|\d{3,}\]\(`;
const LINK = String.raw`(?:\(https?://(?:[^\s()]|\([^\s()]{0,200}\)){1,2000}\))?`;
const BRACKETS = String.raw`[[【［](?!${NO_CITATION}) ?\^?${LABEL}(?<list>${LIST})${LOCATOR} ?[\]】］]${LINK}`;
const TOKENS = new RegExp([FENCED_CODE, INLINE_CODE, ESCAPE, BRACKETS].join('|'), 'gim');
const LONGEST_RANGE = 50;

/** Nothing if a range runs backwards or is too long to be one of sources. */
function numbersIn(list: string): number[] | undefined {
  const numbers: number[] = [];
  for (const [item] of list.matchAll(new RegExp(ITEM, 'g'))) {
    const [from = 0, to = from] = item.split(/[-–]/).map(Number);
    if (to < from || to - from >= LONGEST_RANGE) return undefined;
    for (let number = from; number <= to; number++) numbers.push(number);
  }
  return numbers;
}

/** Brackets in code or after a backslash are no citations. One that is a link includes its address. */
export function findMarkers(markdown: string): Marker[] {
  if (!/[[【［]/.test(markdown)) return [];
  return [...markdown.matchAll(TOKENS)].flatMap((match) => {
    const numbers = match.groups?.list && numbersIn(match.groups.list);
    return numbers ? { start: match.index, end: match.index + match[0].length, numbers } : [];
  });
}

/** Of the same length: blocks of code become empty lines, and inline code a word without meaning. */
export function withoutCode(markdown: string): string {
  return markdown.replace(TOKENS, (token, fence?: string, ticks?: string) =>
    fence || ticks ? (fence ? '\n' : 'X').repeat(token.length) : token,
  );
}

export function citedNumbers(markdown: string): number[] {
  return [...new Set(findMarkers(markdown).flatMap(({ numbers }) => numbers))];
}

/** A number that `renumber` has nothing for becomes `?`, so that it cannot come to mean another. */
export function renumberMarkers(
  markdown: string,
  renumber: (number: number) => number | undefined,
): string {
  let result = '';
  let copied = 0;
  for (const { start, end, numbers } of findMarkers(markdown)) {
    const changed = numbers.map(renumber);
    if (changed.every((number, index) => number === numbers[index])) continue;
    result += `${markdown.slice(copied, start)}[${changed.map((n) => n ?? '?').join(', ')}]`;
    copied = end;
  }
  return result + markdown.slice(copied);
}

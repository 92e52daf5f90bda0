/** One pair of citation brackets in Markdown, such as `[2]`, `[1, 3]`, `[1-3]` or `【2】`. */
export interface Marker {
  start: number;
  end: number;
  numbers: number[];
}

const FENCED_CODE = String.raw`^[ \t>]{0,40}(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t>]{0,40}\k<fence>|(?![^]))`;
const INLINE_CODE = String.raw`(?<!\x60)(?<ticks>\x60{1,2})(?!\x60)[^\n]{1,2000}?(?<!\x60)\k<ticks>(?!\x60)`;
const ESCAPE = String.raw`\\.`;
const ITEM = String.raw`(?:[1-9]\d{0,2} ?[-–] ?\d{1,3}|\d{1,6})`;
const BRACKETS = String.raw`[[【［]\^?(?<list>${ITEM}(?: ?[,，、;] ?${ITEM}){0,50})(?:\](?!\()|[】］])`;
const TOKENS = new RegExp([FENCED_CODE, INLINE_CODE, ESCAPE, BRACKETS].join('|'), 'gm');
const LONGEST_RANGE = 50;

/** Nothing if a range runs backwards or is too long to be one of sources. */
function numbersIn(list: string): number[] | undefined {
  const numbers: number[] = [];
  for (const item of list.split(/[,，、;]/)) {
    const [from = 0, to = from] = item.split(/[-–]/).map(Number);
    if (to < from || to - from >= LONGEST_RANGE) return undefined;
    for (let number = from; number <= to; number++) numbers.push(number);
  }
  return numbers;
}

/** Brackets in code, after a backslash, or as the text of a link are no citations. */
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

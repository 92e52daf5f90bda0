/** One pair of citation brackets in Markdown, such as `[2]` or `[1, 3]`. */
export interface Marker {
  start: number;
  end: number;
  numbers: number[];
}

const FENCED_CODE = String.raw`^[ \t>]{0,40}(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t>]{0,40}\k<fence>|(?![^]))`;
const INLINE_CODE = String.raw`(?<!\x60)(?<ticks>\x60{1,2})(?!\x60)[^\n]{1,2000}?(?<!\x60)\k<ticks>(?!\x60)`;
const ESCAPE = String.raw`\\.`;
const BRACKETS = String.raw`\[(?<list>\d{1,6}(?: ?[,，、] ?\d{1,6}){0,50})\](?!\()`;
const TOKENS = new RegExp([FENCED_CODE, INLINE_CODE, ESCAPE, BRACKETS].join('|'), 'gm');

/** Brackets in code, after a backslash, or as the text of a link are no citations. */
export function findMarkers(markdown: string): Marker[] {
  if (!markdown.includes('[')) return [];
  return [...markdown.matchAll(TOKENS)].flatMap((match) => {
    const list = match.groups?.list;
    if (!list) return [];
    const numbers = list.split(/[,，、]/).map(Number);
    return { start: match.index, end: match.index + match[0].length, numbers };
  });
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

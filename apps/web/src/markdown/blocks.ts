import { parser } from './syntax.js';

/** More text can change the last block, and join it to the one before, as `2` does on becoming `2.` */
const OPEN_BLOCKS = 2;

/** Cuts Markdown into top-level blocks. Given the cut of a prefix, it parses only what can change. */
export function splitBlocks(text: string, earlier: string[] = []): string[] {
  const closed = text.startsWith(earlier.join('')) ? earlier.slice(0, -OPEN_BLOCKS) : [];
  const rest = text.slice(closed.join('').length);
  const { children } = parser.parse(rest);
  // What follows indented code can parse differently on its own, so the two stay together.
  const starts = children
    .filter((_, index) => children[index - 1]?.type !== 'code')
    .map(({ position }, index) =>
      index > 0 && position ? (position.start.offset ?? 0) - position.start.column + 1 : 0,
    );
  return [...closed, ...starts.map((start, index) => rest.slice(start, starts[index + 1]))];
}

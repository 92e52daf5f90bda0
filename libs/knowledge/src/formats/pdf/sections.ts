import type { Section } from '../format.js';
import type { Line } from './lines.js';
import { firstWordLength, runOn, vocabularyOf } from './wrapping.js';

const LIST_MARK = /^(?:[•◦▪●○■*–-]\s|\(?\d{1,3}[.)]\s|\[\d{1,3}\]\s|[\d一二三四五六七八九十]+、)/;
const SENTENCE_END = /[.!?:。！？：]["'”’)]?$/;
const MAX_HEADING_CHARS = 150;
/** In units of the type size, as are the other distances here. Narrower text is not wrapped. */
const MIN_COLUMN_WIDTH = 14;

/** Lines of one size, each straight under the one before. */
interface Block {
  lines: [Line, ...Line[]];
  left: number;
  right: number;
}

function commonest(values: [value: number, weight: number][]): number {
  const weights = new Map<number, number>();
  for (const [value, weight] of values) weights.set(value, (weights.get(value) ?? 0) + weight);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

const sameSize = (a: Line, b: Line) => Math.abs(a.size - b.size) < a.size * 0.08;
const drop = (above: Line, line: Line) => (above.y - line.y) / line.size;
const lastLine = ({ lines }: Block) => lines.at(-1) ?? lines[0];

function blocksOf(lines: Line[]): Block[] {
  const drops = lines.map((line, index) => drop(lines[index - 1] ?? line, line));
  const usual = commonest(
    drops.filter((step) => step > 0.8 && step < 3).map((step) => [Math.round(step * 10) / 10, 1]),
  );
  const blocks: Block[] = [];
  for (const [index, line] of lines.entries()) {
    const block = blocks.at(-1);
    const step = drops[index] ?? 0;
    const under = step > 0 && step < Math.max(usual, 1.1) * 1.2;
    const overlaps = block && line.left < block.right && line.right > block.left;
    if (overlaps && under && sameSize(lastLine(block), line)) {
      block.lines.push(line);
      block.left = Math.min(block.left, line.left);
      block.right = Math.max(block.right, line.right);
    } else {
      blocks.push({ lines: [line], left: line.left, right: line.right });
    }
  }
  return blocks;
}

/** True if `line` ended only because the first word of `next` did not fit on it. */
function wraps(block: Block, line: Line, next: Line): boolean {
  if (line.text.includes('\t', 4) || next.text.includes('\t')) return false;
  if (LIST_MARK.test(next.text) || block.right - block.left < MIN_COLUMN_WIDTH * line.size) {
    return false;
  }
  const indented = next.y < line.y && next.left - line.left > next.size * 0.8;
  const short = block.right - line.right > line.size / 2;
  if ((indented || short) && SENTENCE_END.test(line.text)) return false;
  const charWidth = (next.right - next.left) / next.text.length;
  return line.right + (firstWordLength(next.text) + 2) * charWidth * 1.15 > block.right;
}

/** True if a paragraph goes on from the foot of this block at the head of the next column. */
function spills(block: Block, next: Line): boolean {
  const line = lastLine(block);
  const nextColumn = next.y > line.y && next.left > block.right && sameSize(line, next);
  return nextColumn && !SENTENCE_END.test(line.text) && wraps(block, line, next);
}

function textOf(block: Block, following: Line | undefined, vocabulary: Set<string>): string {
  const texts = block.lines.map((line, index) => {
    const next = block.lines[index + 1];
    if (next) {
      return wraps(block, line, next) ? runOn(line.text, next.text, vocabulary) : `${line.text}\n`;
    }
    return following && spills(block, following)
      ? runOn(line.text, following.text, vocabulary)
      : `${line.text}\n\n`;
  });
  return texts.join('');
}

/** Paragraphs from the lines of each page. Short text in larger type is a heading. */
export function pdfSections(pages: Line[][]): Section[] {
  const lines = pages.flat();
  const vocabulary = vocabularyOf(lines.map(({ text }) => text));
  const bodySize = commonest(lines.map(({ size, text }) => [Math.round(size), text.length]));
  const sections: Section[] = [];
  let heading: string | undefined;

  for (const [index, blocks] of pages.map(blocksOf).entries()) {
    let text = '';
    let hasBody = false;
    const close = () => {
      if (text) sections.push({ text, page: index + 1, heading });
      text = '';
      hasBody = false;
    };
    for (const [place, block] of blocks.entries()) {
      const paragraphs = textOf(block, blocks[place + 1]?.lines[0], vocabulary);
      const large = block.lines[0].size > bodySize * 1.15;
      if (large && paragraphs.length < MAX_HEADING_CHARS && /\p{L}{2}/u.test(paragraphs)) {
        if (hasBody) close();
        heading = paragraphs.replace(/\s+/g, ' ').trim();
      } else {
        hasBody = true;
      }
      text += paragraphs;
    }
    close();
  }
  return sections;
}

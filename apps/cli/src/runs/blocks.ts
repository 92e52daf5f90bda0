import type { Cell } from '@waggle/contracts';
import type { PrintedRunFragment as Run } from '../generated/graphql.js';
import { inWords, oneLine } from '../terminal/text.js';

type Block = Run['blocks'][number];
type Table = Extract<Block, { __typename: 'TableBlock' }>;

const TERMINAL_ROWS = 50;
/** A longer cell is printed whole, and pushes only its own row out. */
const WIDEST_COLUMN = 40;
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const MARKS = { PENDING: '[ ]', DONE: '[x]', FAILED: '[!]' };

function widthOf(text: string): number {
  return [...text.replace(WIDE, '  ').replace(/\p{M}/gu, '')].length;
}

/** In Markdown, like the answer, with its columns lined up. */
function describeTable({ columns, rows: given, totalRows }: Table, maxRows: number): string[] {
  const rows = given as Cell[][];
  const shown = rows.slice(0, maxRows);
  const grid = [columns, ...shown].map((row) =>
    row.map((cell) => oneLine(String(cell ?? '')).replaceAll('|', '\\|')),
  );
  const widths = columns.map((_, column) =>
    Math.min(Math.max(3, ...grid.map((row) => widthOf(row[column] ?? ''))), WIDEST_COLUMN),
  );
  const padded = (cell: string, column: number) =>
    cell + ' '.repeat(Math.max((widths[column] ?? 0) - widthOf(cell), 0));
  const lines = grid
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map(padded).join(' | ')} |`);

  const total = Math.max(totalRows ?? 0, rows.length);
  if (shown.length === total) return lines;
  const more = shown.length < rows.length ? ` A pipe or --json gets ${rows.length}.` : '';
  return [...lines, '', `The first ${shown.length} of ${total} rows.${more}`];
}

function describeContent(block: Block, maxRows: number): string[] {
  switch (block.__typename) {
    case 'TableBlock':
      return describeTable(block, maxRows);
    case 'ChartBlock': {
      const what = oneLine(`${inWords(block.kind)}, ${block.y.join(', ')} by ${block.x}`);
      return [`(Chart: ${what}. The workbench draws it, and --json has its data.)`];
    }
    case 'StepsBlock':
      return block.steps.map(
        ({ label, state, detail }) =>
          `- ${MARKS[state]} ${oneLine(detail ? `${label}: ${detail}` : label)}`,
      );
    case 'FileBlock':
      return [`File: ${oneLine(block.name)} (${block.bytes} bytes)`];
    case 'DeletedBlock':
      return [`(A ${oneLine(block.was) || 'block'} was deleted, with the file that it came from.)`];
  }
}

/** What the run's tools have shown. Empty if nothing. */
export function describeBlocks({ id, blocks }: Run): string {
  const maxRows = process.stdout.isTTY ? TERMINAL_ROWS : Infinity;
  const parts = blocks.map((block) => {
    const title = 'title' in block && block.title ? [oneLine(block.title)] : [];
    return [...title, ...describeContent(block, maxRows)].join('\n');
  });
  if (blocks.some(({ __typename }) => __typename === 'FileBlock')) {
    parts.push(`Save the files with: waggle runs download ${id}`);
  }
  return parts.join('\n\n');
}

import type { Citation } from '@waggle/contracts';
import { citedNumbers } from '@waggle/knowledge';
import type { ListItem, Paragraph, PhrasingContent, Root, RootContent, Text } from 'mdast';
import type { ShownBlock } from '../blocks/block.types.js';
import { countClaims } from '../citations.js';
import type { Source } from '../run.types.js';
import { readAnswer, safeUrl } from './read-answer.js';
import { wordsFor, type Words } from './words.js';

const TITLE_CHARS = 160;

export interface Answered {
  question: string;
  answer: string;
  completed: boolean;
  citations: Citation[];
  sources: Source[];
  blocks: ShownBlock[];
}

export interface Report {
  tree: Root;
  /** What follows each unsupported claim. */
  mark: string;
}

const text = (value: string): Text => ({ type: 'text', value: value.replace(/\s+/g, ' ') });
const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });

function opening(question: string, [first]: RootContent[]): RootContent[] {
  if (!question || (first?.type === 'heading' && first.depth === 1)) return [];
  return question.length > TITLE_CHARS
    ? [{ type: 'blockquote', children: [paragraph(text(question))] }]
    : [{ type: 'heading', depth: 1, children: [text(question)] }];
}

/** A table, or the data of a chart. */
function dataOf(block: ShownBlock, maxRows: number, words: Words): RootContent[] {
  if (!('columns' in block)) return [];
  const shown = block.rows.slice(0, maxRows);
  const total = Math.max(('totalRows' in block && block.totalRows) || 0, block.rows.length);
  const table: RootContent = {
    type: 'table',
    children: [block.columns, ...shown].map((row) => ({
      type: 'tableRow',
      children: row.map((cell) => ({ type: 'tableCell', children: [text(String(cell ?? ''))] })),
    })),
  };
  return [
    ...(block.title ? [paragraph({ type: 'strong', children: [text(block.title)] })] : []),
    table,
    ...(shown.length < total ? [paragraph(text(words.firstRows(shown.length, total)))] : []),
  ];
}

function entryOf(number: number, source: Source | undefined, words: Words): ListItem {
  const { title = words.noSource, page, heading } = source ?? {};
  const url = safeUrl(source?.url);
  const place = [title, page && words.page(page), heading].filter(Boolean).join(', ');
  const line = paragraph(text(`[${number}] ${place}${url ? ' ' : ''}`));
  if (url) line.children.push({ type: 'link', url, children: [text(url)] });
  return { type: 'listItem', spread: false, children: [line] };
}

function sourceList({ answer, sources }: Answered, words: Words): RootContent[] {
  const byNumber = new Map(sources.map((source) => [source.number, source]));
  const children = citedNumbers(answer)
    .sort((a, b) => a - b)
    .map((number) => entryOf(number, byNumber.get(number), words));
  if (children.length === 0) return [];
  return [
    { type: 'heading', depth: 2, children: [text(words.sources)] },
    { type: 'list', spread: false, children },
  ];
}

/** An answer as a document that stands alone. Every format is written from it. */
export function reportOf(answered: Answered, maxRows: number): Report {
  const { question, answer, citations, completed, blocks } = answered;
  const words = wordsFor(question || answer);
  const body = readAnswer(answer, citations, words.unsupported);
  const notes = [
    ...(citations.length > 0 ? [words.claims(countClaims(citations))] : []),
    ...(completed ? [] : [words.unfinished]),
  ];
  const children = [
    ...opening(question, body),
    ...body,
    ...blocks.flatMap((block) => dataOf(block, maxRows, words)),
    ...sourceList(answered, words),
    ...notes.map((note) => paragraph(text(note))),
  ];
  return { tree: { type: 'root', children }, mark: words.unsupported };
}

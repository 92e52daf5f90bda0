import { attribute, type HtmlNode } from './dom.js';
import {
  block,
  HEADING,
  KEPT_BREAK,
  KEPT_SPACE,
  listItem,
  oneLine,
  tableText,
  tidy,
  type Table,
} from './layout.js';

const [ELEMENT, TEXT] = [1, 3];
const MAX_COLUMN_SPAN = 1000;
const CONTROLS = /[^\P{Cc}\s]|[\u00ad\u200b\ufeff]/gu;

const tags = (names: string) => new Set(names.split(' '));
const NO_CONTENT = tags('script style template title iframe xml annotation metadata');
const BLOCKS = tags(
  'address article aside blockquote caption center details dialog div dl fieldset figcaption figure footer form header hr legend main nav p section summary',
);
const LINES = tags('dt dd option text textarea');
const APART = tags('button label select td th');

export type OnLink = (href: string, text: string) => void;

/** An element whose content is being read. It inherits the last three from the one around it. */
interface Open {
  node: HtmlNode;
  tag: string;
  /** The children that are left, last first. */
  rest: HtmlNode[];
  text: string;
  verbatim: boolean;
  /** `number` is that of the next item, in a numbered list. */
  list?: { number?: number };
  table?: Table;
}

function wholeNumber(node: HtmlNode, name: string): number | undefined {
  const value = Number.parseInt(attribute(node, name) ?? '');
  return Number.isNaN(value) ? undefined : value;
}

function open(node: HtmlNode, { verbatim, list, table }: Open): Open {
  const tag = node.localName?.toLowerCase() ?? '';
  const opened = { node, tag, rest: node.childNodes.toReversed(), text: '', verbatim, list, table };
  if (tag === 'pre') opened.verbatim = true;
  if (tag === 'ul') opened.list = {};
  if (tag === 'ol') opened.list = { number: wholeNumber(node, 'start') ?? 1 };
  if (tag === 'tr') table?.rows.push([]);
  if (tag === 'table') opened.table = { rows: [], holdsTables: false };
  if (tag === 'table' && table) table.holdsTables = true;
  return opened;
}

function markerOf({ node, list }: Open): string {
  if (list?.number === undefined) return '-';
  const number = wholeNumber(node, 'value') ?? list.number;
  list.number = number + 1;
  return `${number}.`;
}

function addCell({ node, tag, text }: Open, { rows }: Table): string {
  if (rows.length === 0) rows.push([]);
  rows.at(-1)?.push({
    text,
    isHeader: tag === 'th',
    columns: Math.min(wholeNumber(node, 'colspan') ?? 1, MAX_COLUMN_SPAN),
    rows: Math.max(wholeNumber(node, 'rowspan') ?? 1, 1),
  });
  return '';
}

function textIn(raw: string | null | undefined, verbatim = false): string {
  const text = (raw ?? '').replace(CONTROLS, '');
  if (!verbatim) return text.replace(/\s+/g, ' ');
  return text.replaceAll('\n', KEPT_BREAK).replaceAll(' ', KEPT_SPACE);
}

/** What an element adds to the text around it. */
function close(element: Open, onLink?: OnLink): string {
  const { node, tag, text, table, verbatim } = element;
  if (/^h[1-6]$/.test(tag)) {
    const title = oneLine(text);
    return title && block(`${HEADING}${'#'.repeat(Number(tag[1]))} ${title}`);
  }
  if (table && (tag === 'td' || tag === 'th')) return addCell(element, table);
  if (table && tag === 'table') return block(text) + tableText(table);

  switch (tag) {
    case 'br':
      return verbatim ? KEPT_BREAK : '\n';
    case 'li':
      return listItem(markerOf(element), text);
    case 'ul':
    case 'ol':
      return block(text.includes(HEADING) ? text : tidy(text).replaceAll('\n\n', '\n'));
    case 'pre': {
      const lines = text.replace(/\n+/g, KEPT_BREAK).split(KEPT_BREAK);
      const code = lines.slice(lines[0] ? 0 : 1, lines.at(-1) ? undefined : -1);
      return block(['```', ...code, '```'].join(KEPT_BREAK));
    }
    case 'sup':
      return text.trim() && `^${text}`;
    case 'del':
    case 's':
    case 'strike':
      return text.trim() && `~~${text}~~`;
    case 'img': {
      const described = textIn(attribute(node, 'alt')).trim();
      return described && ` (Picture: ${described}) `;
    }
    case 'input': {
      const type = attribute(node, 'type')?.toLowerCase() ?? '';
      if (!/^(?:checkbox|radio)$/.test(type)) {
        return /^(?:hidden|password)$/.test(type) ? '' : ` ${textIn(attribute(node, 'value'))} `;
      }
      return attribute(node, 'checked') === undefined ? '☐ ' : '☑ ';
    }
    case 'a':
      onLink?.(attribute(node, 'href') ?? '', text);
      return text;
  }
  if (BLOCKS.has(tag)) return block(text);
  if (LINES.has(tag)) return `\n${text}`;
  return APART.has(tag) ? ` ${text} ` : text;
}

/** Marked as layout.ts describes. It keeps a stack of its own, as unclosed tags nest without end. */
export function textOf(root: HtmlNode, onLink?: OnLink): string {
  const rest = root.childNodes.toReversed();
  const top: Open = { node: root, tag: '', rest, text: '', verbatim: false };
  const around: Open[] = [];
  for (let current = top; ;) {
    const node = current.rest.pop();
    if (!node) {
      const parent = around.pop();
      if (!parent) return tidy(top.text);
      parent.text += close(current, onLink);
      current = parent;
      continue;
    }
    if (node.nodeType === TEXT) current.text += textIn(node.textContent, current.verbatim);
    if (node.nodeType === ELEMENT && !NO_CONTENT.has(node.localName?.toLowerCase() ?? '')) {
      around.push(current);
      current = open(node, current);
    }
  }
}

import type { Citation } from '@waggle/contracts';
import type { Nodes, Parent, RootContent } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** The workbench's dialect: markup stays text, and `[1]: URL` makes no link of a citation. */
const parser = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .data('micromarkExtensions', [
    { disable: { null: ['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition'] } },
  ])
  .freeze();

/** What closes `[text](URL "title")` or `<URL>`. */
const REST_OF_LINK = /^(?:(?: "[^"\n]*")?\)|>)/;

/** The answer's blocks, with `mark` after each unsupported claim, and nothing that loads or runs. */
export function readAnswer(answer: string, citations: Citation[], mark: string): RootContent[] {
  const ends = citations
    .filter(({ verdict }) => verdict === 'UNSUPPORTED')
    .map(({ place: [, end], number }) =>
      number === 0 ? end + (REST_OF_LINK.exec(answer.slice(end))?.[0].length ?? 0) : end,
    );
  const cuts = [0, ...[...new Set(ends)].sort((a, b) => a - b)];
  const marked = cuts.map((cut, at) => answer.slice(cut, cuts[at + 1])).join(` ${mark}`);
  const tree = parser.parse(marked);
  disarm(tree);
  return tree.children;
}

/** An address that only opens a page or a mail, in its normal form. */
export function safeUrl(given: string | undefined): string | undefined {
  return given && /^(?:https?|mailto):/i.test(given) && URL.canParse(given)
    ? new URL(given).href
    : undefined;
}

function harmless(node: RootContent, inLink: boolean): RootContent[] {
  if (node.type !== 'link' && node.type !== 'image') {
    disarm(node, inLink);
    return [node];
  }
  if (node.type === 'link') disarm(node, true);
  const children =
    node.type === 'link' ? node.children : [{ type: 'text' as const, value: node.alt || node.url }];
  const url = inLink ? undefined : safeUrl(node.url);
  return url ? [{ type: 'link', url, children }] : children;
}

/** Neighbouring texts are joined, so that what is escaped later is seen whole. */
function disarm(node: Nodes, inLink = false): void {
  if (!('children' in node)) return;
  const parent: Parent = node;
  const children: RootContent[] = [];
  for (const child of parent.children.flatMap((each) => harmless(each, inLink))) {
    const before = children.at(-1);
    if (child.type === 'text' && before?.type === 'text') before.value += child.value;
    else children.push(child);
  }
  parent.children = children;
}

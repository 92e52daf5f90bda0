import type { Text } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import type { Report } from './report.js';

/** Unless a colon follows, which would define a link, a citation needs no escape. */
const ESCAPED_CITATION = /\\(\[\d[\d,; –-]*\])(?![:(])/g;

const writer = unified()
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, {
    bullet: '-',
    handlers: {
      text: ({ value }: Text, _parent, state, info) =>
        state.safe(value, info).replace(ESCAPED_CITATION, '$1'),
    },
  })
  .freeze();

export function write({ tree }: Report): Buffer {
  return Buffer.from(writer.stringify(tree));
}

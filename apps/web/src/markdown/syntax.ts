import type { Literal } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified, type PluggableList, type Processor } from 'unified';

interface Escaped extends Literal {
  type: 'escaped';
}

declare module 'mdast' {
  interface PhrasingContentMap {
    escaped: Escaped;
  }
  interface RootContentMap {
    escaped: Escaped;
  }
}

/**
 * Without HTML, markup stays text. Without definitions, `[1]: URL` cannot turn a citation into a
 * link, and each block can be parsed alone.
 */
function remarkDialect(this: Processor) {
  const data = this.data();
  (data.micromarkExtensions ??= []).push({
    disable: { null: ['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition'] },
  });
  // An escaped character gets a node of its own, so that `\[12\]` is never one run of text.
  (data.fromMarkdownExtensions ??= []).push({
    enter: {
      characterEscape(token) {
        this.enter({ type: 'escaped', value: this.sliceSerialize(token).slice(1) }, token);
      },
    },
    exit: {
      characterEscapeValue() {},
      characterEscape(token) {
        this.exit(token);
      },
    },
  });
}

export const PLUGINS: PluggableList = [
  // A single tilde is common in ranges, such as 3~5.
  [remarkGfm, { singleTilde: false }],
  remarkDialect,
];

export const parser = unified().use(remarkParse).use(PLUGINS).freeze();

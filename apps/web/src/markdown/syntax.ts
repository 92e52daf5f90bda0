import type { Emphasis, Literal, Nodes, Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { toString } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified, type PluggableList, type Processor } from 'unified';
import { SKIP, visit } from 'unist-util-visit';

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

const CITATION = /\[(\d{1,4}(?:\s*[,，]\s*\d{1,4})*)\]/g;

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

/** Makes a `cite` element of each cited number, which knows its paragraph and its place in it. */
function remarkCitations() {
  return (tree: Root) =>
    visit(tree, ['paragraph', 'heading', 'tableRow'], (block: Nodes) => {
      const context = toString(block);
      let place = -1;
      const cite = (mark: string, numbers: string): Emphasis[] => {
        place = context.indexOf(mark, place + 1);
        return numbers.split(/[,，]/).map((number) => ({
          // Any node but text, which would be merged with its neighbours.
          type: 'emphasis',
          children: [{ type: 'text', value: number.trim() }],
          data: {
            hName: 'cite',
            hProperties: { before: context.slice(0, place), after: context.slice(place) },
          },
        }));
      };
      findAndReplace(block, [CITATION, cite], { ignore: 'link' });
      return SKIP;
    });
}

export const PLUGINS: PluggableList = [
  // A single tilde is common in ranges, such as 3~5.
  [remarkGfm, { singleTilde: false }],
  remarkDialect,
  remarkCitations,
];

export const parser = unified().use(remarkParse).use(PLUGINS).freeze();

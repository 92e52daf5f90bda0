import type { Nodes, Parent, PhrasingContent, Root, RootContent, Text } from 'mdast';
import type { CitationFragment } from '../generated/graphql.js';

/** As the server reads them, in libs/knowledge/src/sources/markers.ts. */
const ITEM = String.raw`(?:[1-9]\d{0,2} ?[-–] ?\d{1,3}|\d{1,6})`;
const LABEL = String.raw`(?:(?:sources?|ref|citation|cite|来源|资料)[:：]? ?)?`;
const LIST = String.raw`${ITEM}(?:(?: ?[,，、;] ?| and )${LABEL}${ITEM}){0,50}`;
const LOCATOR = String.raw`(?:†[^\]】\n]{0,40}|[,，] ?(?:pp?\.|pages?|第) ?\d[\d–-]{0,12}(?: ?页)?)?`;
const MARKER = new RegExp(
  String.raw`[[【［](?!(?:19|20)\d\d\]|0,) ?\^?${LABEL}(${LIST})${LOCATOR} ?[\]】］]`,
  'gi',
);
/** The text of a link that is a citation, as in `[1](https://…)`. */
const LINKED = new RegExp(String.raw`^(?!\d{3})\[?${LABEL}(${LIST})\]?$`, 'i');
const LONGEST_RANGE = 50;
/** How far a character may lie from the last, behind indentation or an entity. */
const LOOK_AHEAD = 64;

interface Options {
  citations?: Pick<CitationFragment, 'start' | 'end' | 'sourceNumber' | 'verdict'>[];
  /** Where the parsed text starts in the one that the citations refer to. */
  offset?: number;
}

function numbersIn(list: string): number[] {
  const ranges = [...list.matchAll(new RegExp(ITEM, 'g'))].map(([item]) => {
    const [from = 0, to = from] = item.split(/[-–]/).map(Number);
    return { from, length: to - from + 1 };
  });
  if (ranges.some(({ length }) => length < 1 || length > LONGEST_RANGE)) return [];
  return ranges.flatMap(({ from, length }) => Array.from({ length }, (_, at) => from + at));
}

/** Any node but text would do, which would be merged with its neighbours. */
function element(hName: string, child: PhrasingContent, citation?: number): PhrasingContent {
  return { type: 'emphasis', children: [child], data: { hName, hProperties: { citation } } };
}

/**
 * Makes a `cite` element of each cited number, which knows the index of its citation, and puts
 * unsupported claims and addresses in `mark`.
 */
export function remarkCitations({ citations = [], offset = 0 }: Options = {}) {
  return (tree: Root, file: { toString(): string }) => {
    const source = String(file);
    const own = citations
      .map((each, index) => ({
        ...each,
        index,
        start: each.start - offset,
        end: each.end - offset,
      }))
      .filter(({ start, end }) => end > 0 && start < source.length);
    const flagged = new Uint8Array(source.length);
    for (const { verdict, start, end } of own) {
      if (verdict === 'UNSUPPORTED') flagged.fill(1, Math.max(start, 0), end);
    }
    /** How far the walk has come, which places the nodes that a plugin made. */
    let cursor = 0;

    function chip(number: number, index?: number): PhrasingContent {
      return element('cite', { type: 'text', value: String(number) }, index);
    }

    function chipsAt(place: number, numbers: number[]): PhrasingContent[] {
      const here = own.filter(({ start, end }) => start <= place && place < end);
      return numbers.map((n) => chip(n, here.find((each) => each.sourceNumber === n)?.index));
    }

    /** The offset in the source of each character of a text. */
    function placesOf({ value }: Text): number[] {
      return value.split('').map((character) => {
        const skipped = source.slice(cursor, cursor + LOOK_AHEAD).indexOf(character);
        cursor += skipped + 1;
        return cursor - 1;
      });
    }

    function splitText(node: Text): PhrasingContent[] {
      const places = own.length > 0 ? placesOf(node) : [];
      const isFlagged = (at: number) => flagged[places[at] ?? -1] === 1;
      const pieces: PhrasingContent[] = [];
      let done = 0;
      const copyUpTo = (end: number) => {
        for (let at = done + 1; at <= end; at++) {
          if (at < end && isFlagged(at) === isFlagged(done)) continue;
          const text: Text = { type: 'text', value: node.value.slice(done, at) };
          pieces.push(isFlagged(done) ? element('mark', text) : text);
          done = at;
        }
      };
      for (const { 0: marker, 1: list = '', index } of node.value.matchAll(MARKER)) {
        const numbers = numbersIn(list);
        if (numbers.length === 0) continue;
        copyUpTo(index);
        pieces.push(...chipsAt(places[index] ?? -1, numbers));
        done = index + marker.length;
      }
      copyUpTo(node.value.length);
      return pieces;
    }

    /** A link, code or an escape is marked as a whole. An address that no source gave gets a chip. */
    function markWhole(node: PhrasingContent): PhrasingContent[] {
      const from = cursor;
      const [label] = 'children' in node ? node.children : [];
      if (node.position) cursor = node.position.end.offset ?? cursor;
      else if (label?.type === 'text') placesOf(label);
      const list = node.type === 'link' && label?.type === 'text' && LINKED.exec(label.value)?.[1];
      const numbers = list ? numbersIn(list) : [];
      if (numbers.length > 0) return chipsAt(from + 1, numbers);
      if (!flagged.subarray(from, cursor).includes(1)) return [node];
      const isLink = node.type === 'link' || node.type === 'image';
      const stray = own.findLast(
        ({ sourceNumber, start }) =>
          isLink && sourceNumber === 0 && from <= start && start < cursor,
      );
      return [element('mark', node), ...(stray ? [chip(0, stray.index)] : [])];
    }

    function rewrite(node: RootContent): RootContent[] {
      cursor = node.position?.start.offset ?? cursor;
      switch (node.type) {
        case 'text':
          return splitText(node);
        case 'link':
        case 'image':
        case 'inlineCode':
        case 'escaped':
          return markWhole(node);
        default:
          descend(node);
          return [node];
      }
    }

    function descend(node: Nodes): void {
      if (!('children' in node)) return;
      const parent: Parent = node;
      parent.children = parent.children.flatMap(rewrite);
    }

    descend(tree);
  };
}

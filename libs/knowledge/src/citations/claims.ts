import type { Span } from '@waggle/contracts';
import { findMarkers, withoutCode, type Marker } from '../sources/markers.js';
import { Attribution } from './attribution.js';
import { QUOTATION } from './quotations.js';
import { hasWords, MARK, sentencesOf } from './sentences.js';

export interface Claim {
  /** Without Markdown and markers. */
  text: string;
  /** With its markers. */
  place: Span;
  numbers: number[];
  /** What it stands under: a heading, and a table's header or the line that leads into a list. */
  setting: string;
  /** The words before it, which say what "it" is. */
  before: string;
  /** Its line starts with its marker, as in a list of references. */
  isEntry: boolean;
}

const CONTEXT_CHARS = 240;
const GROUP = new RegExp(`${MARK}+(?:(?:[ ,，、]{1,2}| and |和|与)${MARK}+)*`, 'g');
const MARKERS = new RegExp(` ?[(（]${GROUP.source}[)）]| ?${GROUP.source}`, 'g');
const LINE_START = /^(?:[\s>#]|[-*+•]\s|\d{1,3}[.)]\s|\d{1,3}、|\[[ x]\]\s|\| *\d{1,2} *(?=\|))*/;
const LEADING = /^[\s|,;:.)，；：、。）]*/;
const ROW = /^[ \t>]*\|/;
const ENDS_CLAUSE =
  /^[*_)）"”]*\s*(?:$|[|,;:.!?，；：。！？、(（—–]|(?:and|but|or|while|whereas)\b|而|但|并)/;
const INTRODUCES =
  /^\W*(?:according to|based on|as (?:\w+ ){1,2}(?:in|by)|根据|依据)[^,，]*$|(?:^|\s)(?:to|in|per|from|by|source)\s*$|据\s*$/i;
const ONLY_POINTS = /^[\s\p{P}]*(?:(?:sources?|see(?: also)?|来源|参见)[\s\p{P}]*)?$/iu;

/** What a reader sees of Markdown. */
function plain(markdown: string): string {
  return markdown
    .replace(MARKERS, '')
    .replace(/(?<!\\)!?\[([^[\]\n]*)\]\([^\s)]*\)/g, '$1')
    .replace(/\\([!-/:-@[-`{-~])|[*`]+/g, '$1')
    .replace(/\s+/g, ' ')
    .replace(/^[ |]+|[ |(（]{1,9}$/g, '');
}

function masked(text: string, markers: Marker[]): string {
  const pieces = markers.map(
    ({ start, end }, at) => text.slice(markers[at - 1]?.end ?? 0, start) + MARK.repeat(end - start),
  );
  return pieces.join('') + text.slice(markers.at(-1)?.end ?? 0);
}

/** A table's row is one statement, and so is a quotation of several sentences. */
function statementsOf(line: string): Span[] {
  if (ROW.test(line)) return [[0, line.length]];
  const joined = line.replace(QUOTATION, (quoted) =>
    quoted.includes(MARK) ? quoted : quoted.replace(/[.!?。！？](?=.{2})/g, ','),
  );
  return sentencesOf(joined);
}

/**
 * Cuts a sentence after each group of markers that ends a clause. One that names its source, as
 * in "According to [1], …" or "The report [1] says …", covers what follows too.
 */
function clausesOf(sentence: string): Span[] {
  const clauses: Span[] = [];
  let [start, afterGroup] = [0, 0];
  for (const { 0: group, index } of sentence.matchAll(GROUP)) {
    const words = sentence.slice(afterGroup, index);
    afterGroup = index + group.length;
    const leadsIn = INTRODUCES.test(words.slice(-CONTEXT_CHARS)) || !hasWords(words);
    if (leadsIn || !ENDS_CLAUSE.test(sentence.slice(afterGroup, afterGroup + 20))) continue;
    clauses.push([start, afterGroup]);
    start = afterGroup;
  }
  if (start < afterGroup) clauses.push([start, sentence.trimEnd().length]);
  return clauses;
}

interface Line {
  text: string;
  start: number;
  setting: string;
  /** A table's first row. */
  isHeader: boolean;
}

function* linesOf(structure: string, shown: string): Generator<Line> {
  let [heading, lead] = ['', ''];
  let wasRow = false;
  for (const { 0: text, index: start } of structure.matchAll(/[^\n]+/g)) {
    const words = () => plain(shown.slice(start, start + Math.min(text.length, CONTEXT_CHARS)));
    const isRow = ROW.test(text);
    if (!isRow && (wasRow || !LINE_START.exec(text)?.[0])) lead = '';
    const setting = [heading, lead].filter(Boolean).join('\n');
    yield { text, start, setting, isHeader: isRow && !wasRow };

    if (/^#{1,6} /.test(text)) [heading, lead] = [words(), ''];
    else if (isRow ? !wasRow : /[:：]\**\s?$/.test(text.slice(-5))) lead = words();
    wasRow = isRow;
  }
}

/** Each cited statement of a text, in order. Every marker lies in the place of exactly one. */
export function claimsOf(markdown: string): Claim[] {
  const markers = findMarkers(markdown);
  if (markers.length === 0) return [];
  const clean = markdown.replaceAll(MARK, ' ');
  const shown = masked(clean, markers);
  const claims: Claim[] = [];
  let taken = 0;

  function add([start, end]: Span, setting: string, isEntry: boolean, given: number[] = []): void {
    const numbers = [...given, ...numbersUpTo(end)];
    while ((markers[taken]?.start ?? end) < end) taken++;
    const last = claims.at(-1);
    if (last && start < last.place[1]) {
      last.place[1] = end;
      last.numbers = [...new Set([...last.numbers, ...numbers])];
      return;
    }
    const text = plain(shown.slice(start, end));
    const before = plain(shown.slice(Math.max(start - CONTEXT_CHARS, 0), start));
    const place: Span = [start, end];
    claims.push({ text, place, numbers: [...new Set(numbers)], setting, before, isEntry });
  }

  function numbersUpTo(end: number): number[] {
    const numbers: number[] = [];
    for (let at = taken; (markers[at]?.start ?? end) < end; at++) {
      numbers.push(...(markers[at]?.numbers ?? []));
    }
    return numbers;
  }

  /** Where the last statement with words began. Markers that stand alone belong to it. */
  let previous: number | undefined;
  const structure = masked(withoutCode(markdown).replaceAll(MARK, ' '), markers);
  const attribution = new Attribution<Line>();
  const indentOf = ({ text }: Line) => LINE_START.exec(text)?.[0].length ?? 0;
  const addWhole = (line: Line, numbers: number[]) => {
    const end = line.start + line.text.trimEnd().length;
    add([line.start + indentOf(line), end], line.setting, false, numbers);
  };
  for (const line of linesOf(structure, shown)) {
    const indent = indentOf(line);
    const numbers = numbersUpTo(line.start + line.text.length);
    const pointsOnly = ONLY_POINTS.test(line.text.replaceAll(MARK, ''));
    const says = !line.isHeader && hasWords(line.text.slice(indent));
    for (const covered of attribution.read(line, { numbers, pointsOnly, says })) {
      addWhole(covered.line, covered.numbers);
    }
    for (const [from, to] of statementsOf(line.text)) {
      const offset = Math.max(from, indent);
      const sentence = line.text.slice(offset, to);
      const origin = line.start + offset;
      const onlyPoints = ONLY_POINTS.test(sentence.replaceAll(MARK, ''));
      for (const [start, end] of clausesOf(sentence)) {
        const skipped = LEADING.exec(sentence.slice(start, end))?.[0].length ?? 0;
        const own = origin + start + skipped;
        const isEntry = own === line.start + indent && sentence.startsWith(MARK);
        add([onlyPoints ? (previous ?? own) : own, origin + end], line.setting, isEntry);
      }
      if (!onlyPoints) previous = origin;
    }
    const last = numbers.length > 0 && !pointsOnly ? claims.at(-1) : undefined;
    if (last && !hasWords(line.text.slice(last.place[1] - line.start))) {
      attribution.endsCited(line, last.numbers);
    }
  }
  return claims;
}

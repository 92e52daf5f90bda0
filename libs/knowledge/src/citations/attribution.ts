import { MARK } from './sentences.js';

/** A list item, a line of a block quote, or a table's row. */
const PART = /^([ \t]*)(?:[-*+•]\s|\d{1,3}(?:[.)]\s|、)|[>|])/;
const LEADS_IN = new RegExp(String.raw`[:：][*_\s${MARK}]{0,40}$`);

/** -1 for prose. */
const depthOf = (text: string) => PART.exec(text)?.[1]?.length ?? -1;

interface Reading {
  /** Those that the line itself cites. */
  numbers: number[];
  /** It has no words but "Source" or the like. */
  pointsOnly: boolean;
  /** False for a table's header and its rule. */
  says: boolean;
}

/**
 * Follows a text's lines, for lists, tables and quotes that are cited as a whole: by the line that
 * leads into them ("The report [1] lists:"), or by one after them ("Source: [1]").
 */
export class Attribution<Line extends { text: string }> {
  private lead?: { numbers: number[]; depth: number };
  /** The lines of the block so far. Missing once any of them is cited. */
  private uncited: Line[] | undefined = [];

  /** For the line just read, if its last words are cited. */
  endsCited({ text }: Line, numbers: number[]): void {
    if (LEADS_IN.test(text)) this.lead = { numbers, depth: depthOf(text) };
  }

  /** Gives the lines without markers of their own that are now known to be cited, in order. */
  read(line: Line, { numbers, pointsOnly, says }: Reading): { line: Line; numbers: number[] }[] {
    if (!line.text.trim()) return [];
    const depth = depthOf(line.text);
    const isCited = numbers.length > 0;
    if (this.lead && depth <= this.lead.depth) this.lead = undefined;

    if (depth < 0) {
      const block = isCited && pointsOnly ? (this.uncited ?? []) : [];
      this.uncited = [];
      return block.map((each) => ({ line: each, numbers }));
    }
    if (isCited || this.lead) this.uncited = undefined;
    if (isCited || !says || LEADS_IN.test(line.text)) return [];
    this.uncited?.push(line);
    return this.lead ? [{ line, numbers: this.lead.numbers }] : [];
  }
}

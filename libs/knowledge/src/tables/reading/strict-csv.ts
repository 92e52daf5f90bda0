import { literalPattern } from './shapes.js';

export function unquoted(cell: string): string {
  return cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}

/** Patterns for CSV in which any reader finds the same cells, with no space around them. */
export class StrictCsv {
  /** Between two cells. */
  readonly gap: string;
  /** The character after a cell. */
  readonly cellEnd: string;
  /** One character of a cell that has no quotes around it. */
  readonly letter: string;
  /** Any cell, with its quotes. */
  readonly cell: string;
  private readonly needsQuotes: RegExp;

  constructor(
    readonly delimiter = ',',
    readonly lineBreak = '\n',
  ) {
    this.gap = literalPattern(delimiter);
    this.cellEnd = String.raw`[${this.gap}\r\n]`;
    this.letter = String.raw`[^${this.gap}\r\n]`;
    const bare = String.raw`[^${this.gap}\s\u200B="]${this.letter}*(?<!\s)`;
    const quoted = String.raw`"(?![\s\u200B])[^"]*(?:""[^"]*){0,1000}(?<!\s)"`;
    this.cell = `(?:${bare}|${quoted}|)`;
    this.needsQuotes = new RegExp(String.raw`["${this.gap}\r\n]`);
  }

  /** A cell that holds one of these, with quotes or without. */
  oneOf(patterns: string[]): string {
    const withoutCounts = (pattern: string) => pattern.replace(/\{\d+,\d+\}/g, '');
    const bare = patterns.filter((pattern) => !withoutCounts(pattern).includes(this.gap));
    return `(?:${[...bare, `"(?:${patterns.join('|')})"`].join('|')})`;
  }

  row(cells: string[]): string {
    return cells.join(this.gap) + this.lineBreak;
  }

  write(value: string): string {
    return this.needsQuotes.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
  }
}

import type { Grid, Place, Row } from '../../tables/reading/grid.js';

const DELIMITERS = ['\t', ';', ',', '|'];
const DECLARED = /^"?sep=(.)"?[,;]*\r?\n/i;
const SNIFFED_CHARS = 2 ** 18;
const SNIFFED_ROWS = 200;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const EQUALS = 61;
/** A quoted cell with what strict CSV forbids: spaces around it, `\"`, or Excel's `="007"`. */
const LOOSELY_QUOTED = /[ ]*=?"((?:[^"\\]|\\[^"]|\\"|""){0,100000}?)"[ ]*(?=[,;|\t\r\n]|$)/y;

/** The place of the quote that closes a cell, or -1. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at;
}

/**
 * Splits as RFC 4180 says, and takes a quote that opens no proper cell for a character, so that it
 * cannot swallow the rows after it. Libraries either stop at such rows or drop their cells.
 */
export function* splitRows(
  text: string,
  delimiter: string,
  place: Place = { at: 0, line: 1 },
): Generator<Row> {
  const separator = delimiter.charCodeAt(0);
  const { length } = text;
  const endsCell = (at: number) => {
    const code = text.charCodeAt(at);
    return at >= length || code === separator || code === LINE_FEED || code === RETURN;
  };

  while (place.at < length) {
    let { at } = place;
    const row: Row = { cells: [], line: place.line++, start: at };
    for (;;) {
      const first = text.charCodeAt(at);
      let cell: string | undefined;
      if (first === QUOTE) {
        const closing = closingQuote(text, at);
        if (closing >= 0 && endsCell(closing + 1)) {
          cell = text.slice(at + 1, closing);
          if (cell.includes('"')) cell = cell.replaceAll('""', '"');
          at = closing + 1;
        }
      }
      if (cell === undefined && (first === QUOTE || first === SPACE || first === EQUALS)) {
        LOOSELY_QUOTED.lastIndex = at;
        const loose = LOOSELY_QUOTED.exec(text)?.[1];
        if (loose !== undefined && endsCell(LOOSELY_QUOTED.lastIndex)) {
          cell = loose.replace(/[\\"]"/g, '"');
          at = LOOSELY_QUOTED.lastIndex;
        }
      }
      if (cell === undefined) {
        const start = at;
        for (; at < length; at++) {
          const code = text.charCodeAt(at);
          if (code === separator || code === LINE_FEED || code === RETURN) break;
        }
        cell = text.slice(start, at);
      }
      row.cells.push(mayBePadded(cell) ? unpadded(cell) : cell);
      if (text.charCodeAt(at) !== separator) break;
      at++;
    }
    const breakStart = at;
    while (text.charCodeAt(at) === RETURN && at - breakStart < 2) at++;
    if (text.charCodeAt(at) === LINE_FEED) at++;
    else at = Math.min(at, breakStart + 1);
    place.at = at;
    yield row;
  }
}

function mayBePadded(cell: string): boolean {
  const first = cell.charCodeAt(0);
  const last = cell.charCodeAt(cell.length - 1);
  return first <= SPACE || last <= SPACE || first > 126 || last > 126;
}

function unpadded(cell: string): string {
  return cell.replace(/^[\s\u200B]+/, '').trimEnd();
}

/** The share of rows that have the commonest number of cells, if that is more than one. */
function regularity(text: string, delimiter: string): number {
  const counts = new Map<number, number>();
  let rows = 0;
  for (const { cells } of splitRows(text.slice(0, SNIFFED_CHARS), delimiter)) {
    if (cells.length === 1 && cells[0] === '') continue;
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
    if (++rows === SNIFFED_ROWS) break;
  }
  const single = counts.get(1) ?? 0;
  counts.delete(1);
  if (counts.size === 0) return 0;
  const split = rows - single;
  return (Math.max(...counts.values()) + split) / (2 * rows);
}

/** Whether commas split only values under a header of one cell, as in a list of `1,5`. */
function isOneColumn(text: string): boolean {
  const [header = '', ...lines] = text
    .slice(0, SNIFFED_CHARS)
    .trim()
    .split(/[\r\n]+/, SNIFFED_ROWS);
  if (header.includes(',')) return false;
  const split = lines.filter((line) => line.includes(','));
  return (
    split.every((line) => /^[-(\p{Sc}]?[\d. ]+,\d+[ )%\p{Sc}]*$/u.test(line)) ||
    (split.length < lines.length / 3 && !lines.at(-1)?.includes(','))
  );
}

function sniff(text: string): string {
  const scores = DELIMITERS.map((delimiter) => regularity(text, delimiter));
  const best = Math.max(...scores);
  // Commas are common within cells, so another delimiter that does about as well is the true one.
  const delimiter = DELIMITERS.find((_, at) => best > 0 && (scores[at] ?? 0) >= best * 0.85) ?? ',';
  return delimiter === ',' && best > 0 && isOneColumn(text) ? '\x1f' : delimiter;
}

export function isTabSeparated(text: string): boolean {
  return /^[^\t\n]+\t.*\r?\n./.test(text.slice(0, SNIFFED_CHARS)) && regularity(text, '\t') > 0.95;
}

export function delimitedGrid(text: string): Grid {
  const [declaration = '', declared] = DECLARED.exec(text) ?? [];
  const delimiter = declared ?? sniff(text);
  const top = { at: declaration.length, line: declaration ? 2 : 1 };
  return {
    rows: (place = { ...top }) => splitRows(text, delimiter, place),
    delimited: { text, delimiter, top },
  };
}

// While a text is put together, these mark what tidying must leave alone.
export const HEADING = '\u0001';
export const KEPT_SPACE = '\u0002';
export const KEPT_BREAK = '\u0003';

/** A cell that spans rows is repeated in each, up to this length, so that a row reads by itself. */
const REPEATED_CHARS = 200;
/** A longer cell with a heading in it holds a part of the page, and no value. */
const VALUE_CHARS = 200;

export interface Cell {
  text: string;
  isHeader: boolean;
  columns: number;
  rows: number;
}

export interface Table {
  rows: Cell[][];
  holdsTables: boolean;
}

export function block(text: string): string {
  return `\n\n${text}\n\n`;
}

export function tidy(text: string): string {
  return text
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

export function oneLine(text: string): string {
  return text
    .replace(new RegExp(`${HEADING}#* |[${KEPT_SPACE}${KEPT_BREAK}]`, 'g'), ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

export function listItem(marker: string, content: string): string {
  const text = tidy(content);
  if (text.includes(HEADING)) return block(text);
  const indent = KEPT_SPACE.repeat(marker.length + 1);
  return text && `\n${marker} ${text.replace(/\n+/g, `\n${indent}`)}\n`;
}

function gridOf(rows: Cell[][]): string[][] {
  const grid = rows.map((): string[] => []);
  for (const [at, cells] of rows.entries()) {
    const row = grid[at] ?? [];
    let column = 0;
    for (const cell of cells) {
      while (row[column] !== undefined) column++;
      const text = oneLine(cell.text).replaceAll('|', '\\|');
      for (const spanned of grid.slice(at, at + cell.rows)) {
        spanned[column] = spanned === row ? text : text.slice(0, REPEATED_CHARS).toWellFormed();
        for (let more = 1; more < cell.columns; more++) spanned[column + more] = '';
      }
    }
  }
  return grid.map((row) => Array.from(row, (text?: string) => text ?? ''));
}

/** One line for each row. A table that only lays a page out becomes paragraphs. */
export function tableText({ rows, holdsTables }: Table): string {
  const cells = rows.flat();
  const laysOut =
    holdsTables ||
    rows.every((row) => row.length < 2) ||
    cells.some(({ text }) => text.length > VALUE_CHARS && text.includes(HEADING));
  if (laysOut) return cells.map(({ text }) => block(text)).join('');

  const grid = gridOf(rows).filter((row) => row.some(Boolean));
  const [first] = grid;
  if (first && rows[0]?.every(({ isHeader }) => isHeader)) {
    grid.splice(1, 0, Array<string>(first.length).fill('---'));
  }
  return block(grid.map((row) => `| ${row.join(' | ')} |`).join('\n'));
}

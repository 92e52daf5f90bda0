import type { BlockFragment } from '../generated/graphql.js';

export type BlockOf<Name extends BlockFragment['__typename']> = Extract<
  BlockFragment,
  { __typename: Name }
>;

export type Cell = string | number | boolean | null;

/** The API types rows as any JSON. The server has checked that they are a grid of cells. */
export function rowsOf(block: { rows: unknown }): Cell[][] {
  return block.rows as Cell[][];
}

const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** Exact decimals and large integers come as text. A code such as 007 is no number. */
export function numberIn(cell: Cell | undefined): number | undefined {
  if (typeof cell === 'number') return cell;
  return typeof cell === 'string' && DECIMAL.test(cell) ? Number(cell) : undefined;
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell == null || cell === '';
}

export function isNumeric(rows: Cell[][], column: number): boolean {
  const cells = rows.map((row) => row[column]).filter((cell) => !isBlank(cell));
  return cells.length > 0 && cells.every((cell) => numberIn(cell) !== undefined);
}

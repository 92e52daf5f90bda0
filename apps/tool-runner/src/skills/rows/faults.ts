import { identifier } from '@waggle/knowledge';
import { isJsonObject, type Fault } from '@waggle/skills';
import type { Shape } from './shape.js';

const MAX_NAMED = 5;
const VALUE_CHARS = 80;

function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce<unknown>((at, step) => {
    if (Array.isArray(at)) return at[Number(step)] as unknown;
    return isJsonObject(at) ? at[step] : undefined;
  }, value);
}

function remedy(
  { keyword, says }: Fault,
  value: unknown,
  column: string,
  isInner: boolean,
): string {
  if (value === null && !isInner) {
    return `Leave such rows out with WHERE ${column} IS NOT NULL, or fill them with coalesce(${column}, …).`;
  }
  if (keyword !== 'type')
    return 'Convert such values in the SELECT, or leave their rows out with WHERE.';
  if (says.includes('array')) return `Make a list, as in [x, y] AS ${column}, without NaN.`;
  if (says.includes('object')) return `Make a struct, as in {x: 1} AS ${column}, without NaN.`;
  const cast = /number|integer|boolean/.exec(says)?.[0];
  const type = cast ? ({ number: 'DOUBLE', integer: 'BIGINT' }[cast] ?? 'BOOLEAN') : 'VARCHAR';
  if (value === null)
    return `Drop the empty ones with list_filter(${column}, lambda x: x IS NOT NULL).`;
  return `TRY_CAST(${isInner ? '…' : column} AS ${type}) converts it, and gives NULL where it cannot.`;
}

/**
 * Names the first fault of each column, with the way to mend the query. The faults' paths start at
 * a row of `rows`, which follow `skipped` others.
 */
export function describeFaults(
  shape: Shape,
  faults: Fault[],
  rows: unknown[],
  skipped: number,
): string {
  const lines = new Map<string, string>();
  for (const fault of faults) {
    const [row, step, ...inner] = fault.path;
    const { form } = shape.field;
    const name = form === 'object' ? step : shape.columns[form === 'list' ? Number(step) : 0]?.name;
    const column = name === undefined ? '' : identifier(name);
    if (lines.has(column)) continue;
    const value = valueAt(rows, fault.path);
    const place = [
      `Row ${skipped + Number(row) + 1}`,
      column && `column ${column}`,
      inner.length > 0 &&
        `item ${inner.map((at) => (/^\d+$/.test(at) ? Number(at) + 1 : at)).join('.')}`,
    ];
    const shown = JSON.stringify(value).slice(0, VALUE_CHARS).toWellFormed();
    const mend = remedy(fault, value, column || '…', inner.length > 0);
    lines.set(column, `${place.filter(Boolean).join(', ')}: ${shown} ${fault.says}. ${mend}`);
    if (lines.size === MAX_NAMED) break;
  }
  return [...lines.values()].join('\n');
}

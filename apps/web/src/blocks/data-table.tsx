import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../design/button.js';
import { isBlank, isNumeric, type Cell } from './block.js';

const PAGE_ROWS = 100;

interface Props {
  /** Names the table for screen readers. */
  label: string;
  columns: string[];
  rows: Cell[][];
  /** Of the whole, where `rows` is only its start. */
  totalRows?: number | null;
}

interface Order {
  column: number;
  descending: boolean;
}

/** Rows of data exactly as given, which scroll under their headings and sort by any of them. */
export function DataTable({ label, columns, rows, totalRows }: Props) {
  const { t, i18n } = useTranslation();
  const [order, setOrder] = useState<Order>();
  const [limit, setLimit] = useState(PAGE_ROWS);
  const numeric = useMemo(() => columns.map((_, index) => isNumeric(rows, index)), [columns, rows]);
  const ordered = useMemo(
    () => (order ? sorted(rows, order, i18n.language) : rows),
    [rows, order, i18n.language],
  );
  const shown = ordered.slice(0, limit);
  const total = Math.max(totalRows ?? 0, rows.length);

  function sortBy(column: number) {
    if (order?.column !== column) setOrder({ column, descending: false });
    else setOrder(order.descending ? undefined : { column, descending: true });
  }

  return (
    <div className="card min-w-0 overflow-hidden">
      <div tabIndex={0} className="max-h-96 overflow-auto -outline-offset-2">
        <table aria-label={label} className="w-full text-left tabular-nums">
          <thead className="sticky top-0 bg-sunken text-xs text-muted">
            <tr>
              {columns.map((name, index) => (
                <Heading
                  key={index}
                  name={name}
                  numeric={numeric[index]}
                  descending={order?.column === index ? order.descending : undefined}
                  onClick={() => sortBy(index)}
                />
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, rowIndex) => (
              <tr key={rowIndex} className="border-t align-top">
                {row.map((cell, index) => (
                  <td key={index} className="px-3 py-1.5">
                    <div
                      className={clsx(
                        'w-max max-w-sm whitespace-pre-wrap',
                        numeric[index] && 'ml-auto',
                      )}
                    >
                      {String(cell ?? '')}
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="flex min-h-8 items-center justify-between gap-3 border-t pl-3 text-xs text-muted">
        <p className="py-1">
          {shown.length < total
            ? t('blocks.someRows', { shown: shown.length, total })
            : t('blocks.rows', { count: total })}
          {order && rows.length < total && ` · ${t('blocks.sortedPart', { kept: rows.length })}`}
        </p>
        {limit < rows.length && (
          <Button look="quiet" onClick={() => setLimit(limit * 4)}>
            {t('common.more')}
          </Button>
        )}
      </div>
    </div>
  );
}

function Heading(props: {
  name: string;
  numeric?: boolean;
  /** Undefined unless the table is sorted by this column. */
  descending?: boolean;
  onClick: () => void;
}) {
  const active = props.descending !== undefined;
  const [direction, Arrow] = props.descending
    ? (['descending', ArrowDown] as const)
    : (['ascending', ArrowUp] as const);
  return (
    <th scope="col" aria-sort={active ? direction : undefined}>
      <button
        type="button"
        className={clsx(
          'flex w-full items-center gap-1 px-3 py-2 font-medium whitespace-nowrap -outline-offset-2 hover:text-ink',
          props.numeric && 'flex-row-reverse',
        )}
        onClick={props.onClick}
      >
        {props.name}
        <Arrow className={clsx('size-3', !active && 'invisible')} />
      </button>
    </th>
  );
}

/** Blanks come last either way. */
function sorted(rows: Cell[][], { column, descending }: Order, language: string): Cell[][] {
  const collator = new Intl.Collator(language, { numeric: true });
  const compare = isNumeric(rows, column)
    ? (a: unknown, b: unknown) => Number(a) - Number(b)
    : (a: unknown, b: unknown) => collator.compare(String(a), String(b));
  return rows.toSorted(
    ({ [column]: a }, { [column]: b }) =>
      Number(isBlank(a)) - Number(isBlank(b)) || compare(a, b) * (descending ? -1 : 1),
  );
}

import type { ReactNode } from 'react';

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: { heading: string; cell: (row: Row) => ReactNode }[];
  /** Buttons at the end of each row. */
  actions?: (row: Row) => ReactNode;
  /** Shown in place of a table with no rows. */
  empty: string;
}

/** On a phone each row is a block of labelled lines, so that its buttons stay in sight. */
export function Table<Row extends { id: string }>(props: Props<Row>) {
  const { rows, columns, actions } = props;
  if (rows.length === 0) return <p className="card px-4 py-3 text-muted">{props.empty}</p>;
  return (
    <div tabIndex={0} className="card overflow-x-auto">
      <table aria-label={props.label} className="w-full text-left">
        <thead className="max-sm:hidden">
          <tr className="text-xs text-muted *:px-4 *:py-2 *:font-medium">
            {columns.map(({ heading }) => (
              <th key={heading}>{heading}</th>
            ))}
            {actions && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.id}
              className="border-t *:px-4 max-sm:flex max-sm:flex-col max-sm:gap-1 max-sm:py-3 max-sm:first:border-t-0 sm:*:py-2"
            >
              {columns.map(({ heading, cell }) => (
                <td
                  key={heading}
                  data-heading={heading}
                  className="max-sm:flex max-sm:items-baseline max-sm:wrap-anywhere max-sm:before:w-22 max-sm:before:shrink-0 max-sm:before:text-xs max-sm:before:text-muted max-sm:before:content-[attr(data-heading)]"
                >
                  {cell(row)}
                </td>
              ))}
              {actions && <td className="text-right sm:whitespace-nowrap">{actions(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { SnippetFragment } from '../generated/graphql.js';

interface Result {
  to: string;
  title: string;
  details: (string | false | null)[];
  snippet: SnippetFragment;
}

function Highlighted({ text, matches }: SnippetFragment) {
  return (
    <>
      {matches.map(([from, to], index) => (
        <Fragment key={from}>
          {text.slice(matches[index - 1]?.[1], from)}
          <mark className="rounded-sm bg-accent/30 text-ink">{text.slice(from, to)}</mark>
        </Fragment>
      ))}
      {text.slice(matches.at(-1)?.[1])}
    </>
  );
}

/** One kind of result. `children` follow the list: its loading state, or a way to more. */
export function Results(props: {
  title: string;
  results?: Result[];
  none: string;
  children: ReactNode;
}) {
  return (
    <section aria-label={props.title} className="flex flex-col gap-2">
      <h2 className="text-xs font-medium text-muted">{props.title}</h2>
      {props.results?.length === 0 && <p className="text-muted">{props.none}</p>}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {props.results?.map(({ to, title, details, snippet }, index) => (
          <li key={index}>
            <Link to={to} className="block px-4 py-3 -outline-offset-2 hover:bg-sunken">
              <span className="block truncate font-medium">{title}</span>
              <span className="block truncate text-xs text-muted">
                {details.filter(Boolean).join(' · ')}
              </span>
              <span className="mt-1 block text-muted">
                <Highlighted {...snippet} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {props.children}
    </section>
  );
}

import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import { Button } from './button.js';
import { ErrorNotice } from './notice.js';

export function Spinner() {
  return <LoaderCircle className="animate-spin" />;
}

export function Loading() {
  const { t } = useTranslation();
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-8 text-muted">
      <Spinner />
      {t('common.loading')}
    </p>
  );
}

/** Stands in for a query's data until there is some. */
export function Awaiting({ query }: { query: { error?: unknown; refetch: () => unknown } }) {
  if (!query.error) return <Loading />;
  return (
    <div className="py-4">
      <ErrorNotice error={query.error} retry={query.refetch} />
    </div>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-2 py-16 text-center">
      <props.icon className="mb-1 size-7 text-muted" strokeWidth={1.5} />
      <h2 className="text-base font-medium">{props.title}</h2>
      <div className="text-muted">{props.children}</div>
    </div>
  );
}

/** Fetches the page after `next`, if there is one. */
export function LoadMore(props: {
  next: string | null | undefined;
  query: { fetchMore: (options: { variables: { after: string } }) => Promise<unknown> };
  label?: string;
}) {
  const { t } = useTranslation();
  const more = useAction((after: string) => props.query.fetchMore({ variables: { after } }));
  const { next } = props;
  if (!next) return null;
  return (
    <div className="flex flex-col gap-2 py-2">
      <ErrorNotice error={more.error} />
      <Button look="quiet" disabled={more.busy} onClick={() => more.run(next)}>
        {props.label ?? t('common.more')}
      </Button>
    </div>
  );
}

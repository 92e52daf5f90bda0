import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router';
import { FRESH } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { Select } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import { Awaiting, LoadMore } from '../design/states.js';
import {
  MemoryRevisionsDocument,
  RestoreMemoryDocument,
  type MemoryEntryFragment,
  type MemoryRevisionFragment,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { useSession } from '../shell/session.js';
import { change } from './change.js';
import { Comparison } from './comparison.js';

export function History(props: { entry: MemoryEntryFragment; mayRestore: boolean }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { id, revision: expected } = props.entry;
  const query = useQuery(MemoryRevisionsDocument, { variables: { id }, ...FRESH });
  const restore = useAction((revision: number) =>
    change(RestoreMemoryDocument, { id, expected, revision }),
  );
  if (!query.data) return <Awaiting query={query} />;

  const { items, next } = query.data.memoryRevisions;
  return (
    <section aria-label={t('memory.history')} className="mt-4 flex flex-col gap-3">
      <h2 className="text-base font-semibold">{t('memory.history')}</h2>
      <Compared revisions={items} />
      <ErrorNotice error={restore.error} />
      <ul className="card divide-y">
        {items.map(({ revision, action, author, at, contentHash, sourceRunId }) => (
          <li key={revision} className="flex flex-wrap items-center gap-x-2 py-2 pr-1 pl-4">
            <div className="min-w-0 flex-1 basis-56">
              <p>{`${revision}. ${t(`memory.actions.${action}`, { author })}`}</p>
              <p className="text-xs text-muted">
                {formatTime(at)} · <code title={contentHash}>{contentHash.slice(0, 8)}</code>
              </p>
            </div>
            {sourceRunId && (
              <Button asChild look="quiet">
                <Link to={paths.trace(sourceRunId)}>{t('memory.sourceRun')}</Link>
              </Button>
            )}
            {props.mayRestore && contentHash !== items[0]?.contentHash && (
              <Button look="quiet" disabled={restore.busy} onClick={() => restore.run(revision)}>
                {t('memory.restoreThis')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <LoadMore next={next} query={query} />
    </section>
  );
}

/** By default the latest revision, against the last one that said something else. */
function Compared({ revisions }: { revisions: MemoryRevisionFragment[] }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const chosen = (name: string) =>
    revisions.find(({ revision }) => String(revision) === search.get(name));
  const to = chosen('to') ?? revisions[0];
  const from = chosen('from') ?? revisions.find((each) => each.contentHash !== to?.contentHash);
  if (!from || !to) return null;

  const labelOf = ({ revision }: MemoryRevisionFragment) =>
    t('memory.revision', { number: revision });
  const picker = (name: 'from' | 'to', shown: MemoryRevisionFragment) => (
    <Select
      label={t(`memory.${name}`)}
      value={String(shown.revision)}
      options={revisions.map((each) => ({ value: String(each.revision), label: labelOf(each) }))}
      onChange={(value) => setSearch({ ...Object.fromEntries(search), [name]: value })}
    />
  );
  return (
    <>
      <div className="flex items-center gap-2 text-muted">
        {picker('from', from)} → {picker('to', to)}
      </div>
      <Comparison
        before={{ label: labelOf(from), entry: from }}
        after={{ label: labelOf(to), entry: to }}
      />
    </>
  );
}

import { useQuery } from '@apollo/client/react';
import { clsx } from 'clsx';
import { NotebookPen } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router';
import { FRESH } from '../api/client.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { CONTROL, Select } from '../design/form.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { CreateMemoryDocument, MemoryEntriesDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { change } from './change.js';
import { EntryForm } from './entry-form.js';
import { EntryView, KINDS } from './entry-view.js';
import { Proposals } from './proposals.js';

const VIEWS = {
  open: { kind: 'FOLLOW_UP', done: false },
  pinned: { pinned: true },
  deleted: { deleted: true },
} as const;

export default function MemoryPage() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const [search, setSearch] = useSearchParams();
  const [words, show] = [search.get('q') ?? '', search.get('show') ?? ''];
  const isMember = workspace.role !== 'VIEWER';
  const views = (['open', 'pinned', 'deleted'] as const).filter(
    (view) => isMember || view !== 'deleted',
  );
  const view = views.find((each) => each === show);
  const filter = view ? VIEWS[view] : { kind: KINDS.find((kind) => kind === show) };
  const workspaceId = workspace.id;
  const query = useQuery(MemoryEntriesDocument, {
    variables: { workspaceId, query: words, filter },
    ...FRESH,
  });
  const page = query.data?.memoryEntries;
  const go = (to: { q?: string; show?: string }) =>
    setSearch(Object.entries({ q: words, show, ...to }).filter(([, value]) => value));

  const add = isMember && (
    <DialogButton label={t('memory.add')} look="primary">
      {(close) => (
        <EntryForm
          submitLabel={t('memory.save')}
          onSubmit={(input) => change(CreateMemoryDocument, { workspaceId, input }).then(close)}
        />
      )}
    </DialogButton>
  );
  return (
    <Page title={t('memory.title')} actions={add}>
      <Proposals />
      <form
        role="search"
        className="flex flex-wrap gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          go({ q: new FormData(event.currentTarget).get('q') as string });
        }}
      >
        <input
          key={words}
          name="q"
          type="search"
          aria-label={t('memory.searchLabel')}
          placeholder={t('memory.searchLabel')}
          defaultValue={words}
          className={clsx(CONTROL, 'min-w-0 flex-1 basis-56')}
          onChange={({ target }) => words && !target.value && go({ q: '' })}
        />
        <Button type="submit">{t('memory.search')}</Button>
        <Select
          label={t('memory.show')}
          value={show}
          options={[
            { value: '', label: t('memory.all') },
            ...KINDS.map((value) => ({ value, label: t(`memory.kinds.${value}`) })),
            ...views.map((value) => ({ value, label: t(`memory.${value}`) })),
          ]}
          onChange={(chosen) => go({ show: chosen })}
        />
      </form>
      {!page && <Awaiting query={query} />}
      {page?.items.length === 0 && (
        <Empty icon={NotebookPen} title={t(words || show ? 'memory.noMatch' : 'memory.none')}>
          {t('memory.noneAbout')}
        </Empty>
      )}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {page?.items.map((entry) => (
          <li key={entry.id}>
            <Link
              to={`${paths.memory}/${entry.id}`}
              className="flex flex-col gap-1 px-4 py-3 -outline-offset-2 hover:bg-sunken"
            >
              <EntryView entry={entry} brief />
              <p className="text-xs text-muted">{`${entry.author} · ${formatTime(entry.at)}`}</p>
            </Link>
          </li>
        ))}
      </ul>
      <LoadMore next={page?.next} query={query} />
    </Page>
  );
}

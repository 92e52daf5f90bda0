import { useQuery } from '@apollo/client/react';
import { Activity } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router';
import { FRESH } from '../api/client.js';
import { Select } from '../design/form.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { RunsDocument, type RunStatus } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { StatusBadge } from '../runs/status-badge.js';
import { Usage } from '../runs/usage.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { ImportRun } from './import-run.js';

const STATUSES: RunStatus[] = ['QUEUED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED'];

export default function RunsPage() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const [search, setSearch] = useSearchParams();
  const status = STATUSES.find((known) => known === search.get('status'));
  const query = useQuery(RunsDocument, {
    variables: { workspaceId: workspace.id, status },
    ...FRESH,
  });
  const page = query.data?.runs;

  return (
    <Page title={t('runs.title')} actions={workspace.role !== 'VIEWER' && <ImportRun />}>
      <div>
        <Select
          label={t('runs.filter')}
          value={status ?? ''}
          options={[
            { value: '', label: t('runs.all') },
            ...STATUSES.map((value) => ({ value, label: t(`status.${value}`) })),
          ]}
          onChange={(chosen) => setSearch(chosen ? { status: chosen } : {})}
        />
      </div>
      {!page && <Awaiting query={query} />}
      {page?.items.length === 0 && (
        <Empty icon={Activity} title={t(status ? 'runs.noMatch' : 'runs.emptyTitle')}>
          {t('runs.emptyAbout')}
        </Empty>
      )}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {page?.items.map((run) => (
          <li key={run.id}>
            <Link
              to={paths.trace(run.id)}
              className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-sunken"
            >
              <div className="min-w-0 flex-1">
                <p className="truncate font-medium">
                  {run.message?.slice(0, 200) ?? t('turn.continued')}
                </p>
                <p className="flex flex-wrap gap-x-3 text-xs text-muted">
                  {formatTime(run.createdAt)}
                  <Usage usage={run.usage} />
                </p>
              </div>
              <StatusBadge status={run.status} />
            </Link>
          </li>
        ))}
      </ul>
      <LoadMore next={page?.next} query={query} />
    </Page>
  );
}

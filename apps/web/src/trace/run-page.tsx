import { useQuery } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { FRESH } from '../api/client.js';
import { Awaiting } from '../design/states.js';
import { RunOverviewDocument, type RunOverviewQuery } from '../generated/graphql.js';
import { Page } from '../shell/page.js';
import { useRouteId, useSession } from '../shell/session.js';
import { ExportRun } from './export-run.js';

export type RunOverview = RunOverviewQuery['run'];

/** What a run's trace and its replay share. */
export function RunPage(props: {
  title: string;
  view: (props: { run: RunOverview }) => ReactNode;
}) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const id = useRouteId('runId');
  const query = useQuery(RunOverviewDocument, { variables: { id }, ...FRESH });
  const run = query.data?.run;
  if (!run) {
    return (
      <Page title={props.title}>
        <Awaiting query={query} />
      </Page>
    );
  }
  const tabs = [
    [paths.trace(id), t('trace.title')],
    [paths.replay(id), t('replay.title')],
    [paths.conversation(run.conversationId), t('turn.conversation')],
  ] as const;
  return (
    <Page title={props.title} actions={<ExportRun runId={id} />}>
      <nav aria-label={t('trace.views')} className="mb-2 flex gap-5 border-b">
        {tabs.map(([to, label]) => (
          <NavLink
            key={to}
            to={to}
            end
            className="-mb-px border-b-2 border-transparent pb-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
          </NavLink>
        ))}
      </nav>
      <props.view run={run} />
    </Page>
  );
}

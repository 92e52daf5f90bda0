import { useQuery } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Awaiting } from '../design/states.js';
import { Tabs } from '../design/tabs.js';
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
    { to: paths.trace(id), label: t('trace.title') },
    { to: paths.replay(id), label: t('replay.title') },
    { to: paths.conversation(run.conversationId), label: t('turn.conversation') },
  ];
  return (
    <Page title={props.title} actions={<ExportRun runId={id} />}>
      <Tabs label={t('trace.views')} tabs={tabs} />
      <props.view run={run} />
    </Page>
  );
}

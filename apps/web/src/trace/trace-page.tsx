import { useQuery } from '@apollo/client/react';
import { ListChecks } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH, refresh } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Checkbox } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { RunOriginDocument, TraceStepsDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { AgentStamp } from '../profiles/agent-stamp.js';
import { Question } from '../runs/question.js';
import { isFinished } from '../runs/run-state.js';
import { StatusBadge } from '../runs/status-badge.js';
import { Usage } from '../runs/usage.js';
import { useSession } from '../shell/session.js';
import { RunSources } from '../sources/run-sources.js';
import { RunPage, type RunOverview } from './run-page.js';
import { StepCard } from './step-card.js';

export default function TracePage() {
  const { t } = useTranslation();
  return <RunPage title={t('trace.title')} view={Trace} />;
}

function Trace({ run }: { run: RunOverview }) {
  const { t } = useTranslation();
  const { role } = useSession().workspace;
  const [failedOnly, setFailedOnly] = useState(false);
  const query = useQuery(TraceStepsDocument, { variables: { id: run.id, failedOnly }, ...FRESH });
  const origin = useQuery(RunOriginDocument, { variables: { id: run.conversationId } });
  const imported = origin.data?.conversation.imported;
  const steps = query.data?.run.steps;

  return (
    <RunSources runId={run.id} sources={run.sources} citations={run.citations}>
      <Question message={run.message} attachments={run.attachments} />
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <StatusBadge status={run.status} />
        {imported && <Badge>{t('transfer.imported')}</Badge>}
        <span className="text-xs text-muted">{formatTime(run.createdAt)}</span>
        <AgentStamp profile={run.profile} />
        <Usage usage={run.usage} />
        <div className="sm:ml-auto">
          <Checkbox
            label={t('trace.failedOnly')}
            checked={failedOnly}
            onChange={(event) => setFailedOnly(event.target.checked)}
          />
        </div>
      </div>
      {run.error && <Notice bad>{run.error}</Notice>}
      {!isFinished(run.status) && !imported && (
        <Notice
          action={
            <Button onClick={() => refresh('RunOverview', 'TraceSteps')}>
              {t('trace.refresh')}
            </Button>
          }
        >
          {t('trace.unfinished')}
        </Notice>
      )}
      {!steps && <Awaiting query={query} />}
      {steps?.items.length === 0 && (
        <Empty icon={ListChecks} title={t(failedOnly ? 'trace.noFailures' : 'steps.none')}>
          {t('trace.about')}
        </Empty>
      )}
      <ol className="flex flex-col gap-3">
        {steps?.items.map((step, index) => (
          <StepCard
            key={step.id}
            rootId={run.id}
            step={step}
            number={failedOnly ? undefined : index + 1}
            forkable={imported === false && role !== 'VIEWER'}
          />
        ))}
      </ol>
      <LoadMore next={steps?.next} query={query} />
    </RunSources>
  );
}

import { useQuery } from '@apollo/client/react';
import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import { Json } from '../design/code.js';
import { Disclosure } from '../design/disclosure.js';
import { Awaiting } from '../design/states.js';
import { StepExchangeDocument, type StepFragment } from '../generated/graphql.js';
import { formatDuration } from '../i18n/format.js';
import { Round } from '../runs/round.js';
import { StatusBadge } from '../runs/status-badge.js';
import { Usage } from '../runs/usage.js';
import { ForkRun } from './fork-run.js';

export function StepCard(props: {
  rootId: string;
  step: StepFragment;
  number?: number;
  forkable: boolean;
}) {
  const { t } = useTranslation();
  const { rootId, step, number } = props;
  const facts = [step.agent, step.model, formatDuration(step.durationMs)];
  return (
    <li className={clsx('card flex flex-col gap-3 p-4', step.failed && 'border-bad')}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {number && <h3 className="font-semibold">{t('trace.step', { number })}</h3>}
        {step.failed && <StatusBadge status="FAILED" />}
        <span className="mr-auto text-xs text-muted">{facts.join(' · ')}</span>
        <Usage usage={step.usage} />
      </div>
      <Round {...step} replied />
      <div className="relative -mb-1 border-t pt-3">
        <Disclosure summary={t('trace.exchange')}>
          <Exchange runId={rootId} id={step.id} />
        </Disclosure>
        {props.forkable && step.runId === rootId && (
          <div className="absolute top-2 -right-2">
            <ForkRun runId={rootId} step={step} />
          </div>
        )}
      </div>
    </li>
  );
}

function Exchange(variables: { runId: string; id: string }) {
  const { t } = useTranslation();
  const query = useQuery(StepExchangeDocument, { variables, fetchPolicy: 'no-cache' });
  if (!query.data) return <Awaiting query={query} />;
  const { request, reply } = query.data.run.step;
  return (
    <div className="flex flex-col gap-2">
      <h4 className="text-xs text-muted">{t('trace.request')}</h4>
      <Json value={request} />
      <h4 className="text-xs text-muted">{t(reply == null ? 'trace.noReply' : 'trace.reply')}</h4>
      {reply != null && <Json value={reply} />}
    </div>
  );
}

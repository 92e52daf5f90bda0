import { useQuery } from '@apollo/client/react';
import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Code } from '../design/code.js';
import { CopyButton } from '../design/copy-button.js';
import { Disclosure } from '../design/disclosure.js';
import { Awaiting } from '../design/states.js';
import { StepExchangeDocument, type StepFragment } from '../generated/graphql.js';
import { formatDuration } from '../i18n/format.js';
import { agentName } from '../runs/agent-name.js';
import { Round } from '../runs/round.js';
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
  const facts = [agentName(step.agent), step.model, formatDuration(step.durationMs)];
  return (
    <li className={clsx('card flex flex-col gap-3 p-4', step.failed && 'border-bad')}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {number && <h3 className="font-semibold">{t('trace.step', { number })}</h3>}
        {step.failed && (
          <Badge tone="bad">{t(step.error ? 'trace.modelFailed' : 'trace.toolFailed')}</Badge>
        )}
        <span className="mr-auto text-xs text-muted">{facts.filter(Boolean).join(' · ')}</span>
        <Usage usage={step.usage} />
      </div>
      <Round {...step} replied />
      {step.fallback && <p>{t('providers.switched', { model: step.fallback })}</p>}
      <div className="relative -mb-1 border-t pt-3" hidden={!step.model}>
        <Disclosure summary={t('trace.exchange')}>
          <Exchange runId={rootId} id={step.id} />
        </Disclosure>
        {props.forkable && !step.aside && (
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
      <Body title={t('trace.request')} value={request} />
      {reply == null ? (
        <p className="text-xs text-muted">{t('trace.noReply')}</p>
      ) : (
        <Body title={t('trace.reply')} value={reply} />
      )}
    </div>
  );
}

function Body({ title, value }: { title: string; value: unknown }) {
  const text = JSON.stringify(value, null, 2);
  return (
    <figure aria-label={title} className="[&>pre]:max-h-[60vh]">
      <figcaption className="flex items-center justify-between text-xs text-muted">
        {title}
        <CopyButton text={text} />
      </figcaption>
      <Code>{text}</Code>
    </figure>
  );
}

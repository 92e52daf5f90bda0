import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Blocks } from '../blocks/blocks.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import type { TurnFragment } from '../generated/graphql.js';
import { Markdown } from '../markdown/markdown.js';
import { RunSources } from '../sources/run-sources.js';
import { ProgressLine, SummaryLine } from './progress-line.js';
import { Question } from './question.js';
import { agentOf, answerOf, isFinished, steeringOf, type RunState } from './run-state.js';
import { Steering } from './steering.js';
import { Steps } from './steps.js';
import { Tasks } from './tasks.js';

interface Props {
  run: TurnFragment;
  /** What the events have told so far, where they are followed or replayed. */
  state?: RunState;
  /** Shows the stored run. Otherwise all but the question comes from `state`. */
  stored: boolean;
  behind?: boolean;
  stepsOpen?: boolean;
  children?: ReactNode;
}

/** A question with its steps, tasks and answer. */
export function RunView({ run, state, stored, behind, stepsOpen, children }: Props) {
  const { t } = useTranslation();
  const live = state && !stored ? agentOf(state, run.id) : undefined;
  const { status, error, tasks } = live ?? run;
  const answer = live ? answerOf(live) : run.answer;

  const found = live && state?.sources;
  const sources = useMemo(
    () => (found ? [...run.sources.filter(({ carried }) => carried), ...found] : run.sources),
    [found, run.sources],
  );

  return (
    <RunSources runId={run.id} sources={sources} citations={run.citations}>
      <Question message={run.message} attachments={run.attachments} />
      {(live ? steeringOf(live) : run.steering).map((text, index) => (
        <Steering key={index} text={text} />
      ))}
      <Disclosure
        defaultOpen={stepsOpen}
        summary={
          live && !isFinished(status) ? (
            <ProgressLine agent={live} behind={behind} />
          ) : (
            <SummaryLine
              calls={run.toolCallCount}
              sources={sources.filter(({ carried }) => !carried).length}
            />
          )
        }
      >
        <Steps runId={run.id} state={state} />
      </Disclosure>
      <Tasks tasks={tasks} state={state} />
      <Blocks blocks={live && state ? state.blocks : run.blocks} />
      {answer && <Markdown text={answer} streaming={status !== 'COMPLETED'} />}
      {status === 'FAILED' && <Notice bad>{error ?? t('turn.failed')}</Notice>}
      {status === 'CANCELLED' && <Notice>{t('turn.stopped')}</Notice>}
      {children}
    </RunSources>
  );
}

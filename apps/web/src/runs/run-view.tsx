import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Blocks } from '../blocks/blocks.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import type { TurnFragment } from '../generated/graphql.js';
import { Markdown } from '../markdown/markdown.js';
import { ClaimCounts } from '../sources/claim-counts.js';
import { AgentStamp } from '../profiles/agent-stamp.js';
import { PrintedSources } from '../reports/printed-sources.js';
import { ResearchPlan } from '../research/research-plan.js';
import { RunSources } from '../sources/run-sources.js';
import { MailRows } from '../swarm/mail-rows.js';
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
  /** A form among the children shows the plan. */
  reviewing?: boolean;
  children?: ReactNode;
}

/** A question with its steps, tasks and answer. */
export function RunView(props: Props) {
  const { run, state, stored, behind, stepsOpen, reviewing, children } = props;
  const { t } = useTranslation();
  const live = state && !stored ? agentOf(state, run.id) : undefined;
  const { status, error, tasks, research, mail } = live ?? run;
  const answer = live ? answerOf(live) : run.answer;
  const citations = answer === run.answer ? run.citations : undefined;

  const wokenByMail =
    run.message == null && run.mail[0] !== undefined && run.mail[0].recipient !== '/root';

  const found = live && state?.sources;
  const sources = useMemo(
    () => (found ? [...run.sources.filter(({ carried }) => carried), ...found] : run.sources),
    [found, run.sources],
  );

  return (
    <RunSources runId={run.id} sources={sources} citations={run.citations}>
      {!wokenByMail && <Question message={run.message} attachments={run.attachments} />}
      <AgentStamp profile={run.profile} />
      {(live ? steeringOf(live) : run.steering).map((text, index) => (
        <Steering key={index} text={text} />
      ))}
      <MailRows scope={run.id} mail={mail} />
      <Disclosure
        className="print:hidden"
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
      {!research && <Tasks tasks={tasks} state={state} />}
      {research && !reviewing && (
        <ResearchPlan research={research} tasks={tasks} state={state} defaultOpen={!stored} />
      )}
      {answer && (
        <Markdown text={answer} streaming={status !== 'COMPLETED'} citations={citations} />
      )}
      {citations && <ClaimCounts counts={run.claimCounts} />}
      <Blocks blocks={live && state ? state.blocks : run.blocks} />
      {citations && <PrintedSources />}
      {status === 'FAILED' && <Notice bad>{error ?? t('turn.failed')}</Notice>}
      {status === 'CANCELLED' && <Notice>{t('turn.stopped')}</Notice>}
      {children}
    </RunSources>
  );
}

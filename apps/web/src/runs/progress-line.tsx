import type { TFunction } from 'i18next';
import { CirclePause, ListChecks } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Spinner } from '../design/states.js';
import { roundsOf, type AgentState } from './run-state.js';

/** What an unfinished run is doing now. */
export function ProgressLine({ agent, behind }: { agent: AgentState; behind?: boolean }) {
  const { t } = useTranslation();
  const paused = behind || agent.waitingFor === 'APPROVAL' || agent.waitingFor === 'REVIEW';
  return (
    <>
      {paused ? <CirclePause /> : <Spinner />}
      <span aria-live="polite" className="truncate">
        {behind ? t('progress.behind') : describe(agent, t)}
      </span>
    </>
  );
}

function describe(agent: AgentState, t: TFunction): string {
  const round = roundsOf(agent).at(-1);
  const open = round?.calls.filter((call) => call.ok == null) ?? [];
  if (open.some((call) => call.approval?.status === 'PENDING')) return t('progress.APPROVAL');
  const phase = agent.research?.phase;
  const isHeldUp = agent.waitingFor === 'BUDGET' || agent.waitingFor === 'RETRY';
  if (phase && phase !== 'DONE' && phase !== 'ASKED_BACK' && !isHeldUp) {
    return t(`research.phases.${phase}`);
  }
  if (agent.waitingFor && agent.waitingFor !== 'TOOL') return t(`progress.${agent.waitingFor}`);
  if (open.length > 0) {
    return t('progress.using', { tools: [...new Set(open.map(({ tool }) => tool))].join(', ') });
  }
  if (round?.text && round.calls.length === 0) return t('progress.writing');
  return t(round?.thinking && !round.replied ? 'progress.thinking' : 'progress.working');
}

/** What a finished run did. */
export function SummaryLine({ calls, sources }: { calls: number; sources: number }) {
  const { t } = useTranslation();
  const parts = [
    calls > 0 ? t('steps.calls', { count: calls }) : t('steps.noCalls'),
    sources > 0 && t('sources.count', { count: sources }),
  ];
  return (
    <>
      <ListChecks />
      <span className="truncate">{parts.filter(Boolean).join(' · ')}</span>
    </>
  );
}

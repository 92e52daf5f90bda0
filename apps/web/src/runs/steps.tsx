import { memo, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Awaiting } from '../design/states.js';
import { Round } from './round.js';
import { agentOf, EMPTY_RUN, reduceRun, type Entry, type RunState } from './run-state.js';
import { useStoredEvents } from './use-stored-events.js';

/** The steps of one run of a tree: from `state` where it is followed, else from what is stored. */
export function Steps({ runId, state }: { runId: string; state?: RunState }) {
  const { t } = useTranslation();
  if (!state) return <StoredSteps runId={runId} />;
  const { entries, goal } = agentOf(state, runId);
  if (entries.length === 0) return <p className="text-muted">{t('steps.none')}</p>;
  const firstRound = entries.find((entry) => entry.kind === 'round');
  return (
    <ol className="card divide-y *:px-4 *:py-3">
      {entries.map((entry, index) => (
        <li key={index}>
          <Step entry={entry} goal={entry === firstRound ? goal : null} />
        </li>
      ))}
    </ol>
  );
}

function StoredSteps({ runId }: { runId: string }) {
  const query = useStoredEvents(runId);
  const state = useMemo(() => query.events?.reduce(reduceRun, EMPTY_RUN), [query.events]);
  return state ? <Steps runId={runId} state={state} /> : <Awaiting query={query} />;
}

const Step = memo(function Step({ entry, goal }: { entry: Entry; goal: string | null }) {
  const { t } = useTranslation();
  switch (entry.kind) {
    case 'round':
      return <Round {...entry} goal={goal} />;
    case 'steered':
      return <p className="whitespace-pre-wrap">{t('steps.steered', { text: entry.text })}</p>;
    case 'reset':
      return <p className="text-bad">{t('steps.reset', { reason: entry.reason })}</p>;
    case 'switched':
      return <p>{t('providers.switched', { model: entry.model })}</p>;
    case 'compacted':
      return <p className="text-muted">{t('steps.compacted')}</p>;
  }
});

import { Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../design/button.js';
import { Awaiting } from '../design/states.js';
import type { EventFragment } from '../generated/graphql.js';
import { EMPTY_RUN, reduceRun } from '../runs/run-state.js';
import { RunView } from '../runs/run-view.js';
import { useStoredEvents } from '../runs/use-stored-events.js';
import { RunPage, type RunOverview } from './run-page.js';

const EVENT_MS = 400;

export default function ReplayPage() {
  const { t } = useTranslation();
  return <RunPage title={t('replay.title')} view={Replay} />;
}

function Replay({ run }: { run: RunOverview }) {
  const query = useStoredEvents(run.id);
  return query.events ? <Player run={run} events={query.events} /> : <Awaiting query={query} />;
}

function Player({ run, events }: { run: RunOverview; events: EventFragment[] }) {
  const { t } = useTranslation();
  const [position, setPosition] = useState(events.length);
  const [started, setStarted] = useState(false);
  const playing = started && position < events.length;
  const state = useMemo(
    () => events.slice(0, position).reduce(reduceRun, EMPTY_RUN),
    [events, position],
  );

  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => setPosition((now) => now + 1), EVENT_MS);
    return () => clearInterval(timer);
  }, [playing]);

  return (
    <>
      <div className="card sticky top-2 z-1 flex items-center gap-3 p-2 pr-4 shadow-sm">
        <IconButton
          look="primary"
          icon={playing ? Pause : Play}
          label={t(playing ? 'replay.pause' : 'replay.play')}
          onClick={() => {
            if (position >= events.length) setPosition(0);
            setStarted(!playing);
          }}
        />
        <input
          type="range"
          aria-label={t('replay.position')}
          className="min-w-0 flex-1 accent-accent-ink"
          max={events.length}
          value={position}
          onChange={(event) => {
            setStarted(false);
            setPosition(event.target.valueAsNumber);
          }}
        />
        <span className="min-w-12 text-right text-xs text-muted tabular-nums">
          {position} / {events.length}
        </span>
      </div>
      <p className="-mt-2 mb-2 px-1 text-xs text-muted">{t('replay.about')}</p>
      <RunView run={run} state={state} stored={false} stepsOpen />
    </>
  );
}

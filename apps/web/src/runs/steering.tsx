import { makeVar } from '@apollo/client';
import { useReactiveVar } from '@apollo/client/react';
import { CornerDownRight } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { TurnFragment } from '../generated/graphql.js';
import { isFinished } from './run-state.js';

/** What this tab has sent. A run's events tell of a message only once it has been read. */
const sent = makeVar<{ runId: string; text: string }[]>([]);

export function rememberSteering(runId: string, text: string): void {
  sent([...sent(), { runId, text: text.trim() }]);
}

/** A message that a run was given while it worked. */
export function Steering({ text, note }: { text: string; note?: string }) {
  return (
    <p className="flex items-start gap-1.5 font-medium">
      <CornerDownRight className="mt-0.75 text-muted" />
      <span className="min-w-0 whitespace-pre-wrap">{text}</span>
      {note && <Badge>{note}</Badge>}
    </p>
  );
}

export function UnreadSteering({ run }: { run: TurnFragment }) {
  const { t } = useTranslation();
  const note = t(isFinished(run.status) ? 'steering.missed' : 'steering.unread');
  return useReactiveVar(sent)
    .filter(({ runId }) => runId === run.id)
    .filter(({ text }) => !run.steering.some((read) => read.trim() === text))
    .map(({ text }, index) => <Steering key={index} text={text} note={note} />);
}

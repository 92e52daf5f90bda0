import { makeVar } from '@apollo/client';
import { useReactiveVar } from '@apollo/client/react';
import { CornerDownRight } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';

/** What this tab has sent. A run's events tell of a message only once it has been read. */
const sent = makeVar<{ runId: string; text: string }[]>([]);

export function rememberSteering(runId: string, text: string): void {
  sent([...sent(), { runId, text: text.trim() }]);
}

/** The messages that a run was given while it worked. */
export function Steering(props: { runId: string; read: string[]; finished: boolean }) {
  const { t } = useTranslation();
  const { runId, read, finished } = props;
  const unread = useReactiveVar(sent)
    .filter((each) => each.runId === runId && !read.some((text) => text.trim() === each.text))
    .map(({ text }) => text);
  return [...read, ...unread].map((text, index) => (
    <p key={index} className="flex items-start gap-1.5 font-medium">
      <CornerDownRight className="mt-0.75 text-muted" />
      <span className="min-w-0 whitespace-pre-wrap">{text}</span>
      {index >= read.length && <Badge>{t(finished ? 'steering.missed' : 'steering.unread')}</Badge>}
    </p>
  ));
}

import { ArrowRight, Mail } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Disclosure } from '../design/disclosure.js';
import type { EnvelopeFragment, MailFragment } from '../generated/graphql.js';
import { TaskResult } from '../runs/task-result.js';
import { RunSources } from '../sources/run-sources.js';

const NO_CITATIONS: never[] = [];
const PREVIEW_CHARS = 160;

export function Address({ envelope: { type, sender, recipient } }: { envelope: EnvelopeFragment }) {
  const { t } = useTranslation();
  return (
    <span className="flex min-w-0 items-center gap-1.5 text-xs">
      <Badge tone={type === 'NEW_TASK' ? 'accent' : 'neutral'}>{t(`swarm.types.${type}`)}</Badge>
      <code className="truncate text-ink">{sender}</code>
      <ArrowRight className="size-3!" />
      <code className="truncate text-ink">{recipient}</code>
    </span>
  );
}

interface Props {
  /** Tells these rows' source panels from all others. */
  scope: string;
  mail: MailFragment[];
  open?: boolean;
}

/** Envelopes as system rows. Each cites by its sender's numbers, so it has sources of its own. */
export const MailRows = memo(function MailRows({ scope, mail, open }: Props) {
  const { t } = useTranslation();
  if (mail.length === 0) return null;
  return (
    <ul
      aria-label={t('swarm.mail')}
      className="flex max-h-96 flex-col gap-1.5 overflow-y-auto rounded-lg bg-sunken px-3 py-2 print:hidden"
    >
      {mail.map((envelope, index) => (
        <li key={index}>
          <RunSources
            runId={`${scope}.${index}`}
            sources={envelope.sources}
            citations={NO_CITATIONS}
          >
            <Disclosure
              defaultOpen={open ?? envelope.type === 'NEW_TASK'}
              summary={
                <>
                  <Mail />
                  <Address envelope={envelope} />
                  <span className="min-w-0 flex-1 truncate text-xs group-aria-expanded/fold:hidden max-sm:hidden">
                    {envelope.payload.slice(0, PREVIEW_CHARS)}
                  </span>
                </>
              }
            >
              <TaskResult result={envelope.payload} />
            </Disclosure>
          </RunSources>
        </li>
      ))}
    </ul>
  );
});

import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Code } from '../design/code.js';
import { Disclosure } from '../design/disclosure.js';
import { formatDuration } from '../i18n/format.js';
import { CitationChip } from '../sources/citation-chip.js';
import type { Call } from './run-state.js';

interface Props {
  goal?: string | null;
  thinking: string | null;
  text: string | null;
  calls: Call[];
  replied: boolean;
  error?: string | null;
}

/** One model call as Goal, Decide, Tool, Observe. */
export function Round({ goal, thinking, text, calls, replied, error }: Props) {
  const { t } = useTranslation();
  const answered = calls.filter((call) => call.ok != null);
  return (
    <dl className="grid grid-cols-[3.5rem_minmax(0,1fr)] gap-x-3 gap-y-2">
      {goal && (
        <Phase name={t('steps.goal')}>
          <p className="line-clamp-3">{goal}</p>
        </Phase>
      )}
      <Phase name={t('steps.decide')}>
        {error ? (
          <p className="text-bad">{error}</p>
        ) : (
          <p>
            {calls.length > 0
              ? t('steps.useTools', { count: calls.length })
              : t(replied ? 'steps.answer' : 'steps.undecided')}
          </p>
        )}
        {thinking && <FoldedText name={t('steps.thinking')} text={thinking} />}
        {text?.trim() && <FoldedText name={t('steps.text')} text={text.trim()} />}
      </Phase>
      {calls.length > 0 && (
        <Phase name={t('steps.tool')}>
          {calls.map((call, index) => (
            <Request key={index} call={call} />
          ))}
        </Phase>
      )}
      {answered.length > 0 && (
        <Phase name={t('steps.observe')}>
          {answered.map((call, index) => (
            <Observation key={index} call={call} />
          ))}
        </Phase>
      )}
    </dl>
  );
}

function Phase({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-xs leading-5.5 font-medium text-muted">{name}</dt>
      <dd className="flex flex-col gap-1">{children}</dd>
    </>
  );
}

function FoldedText({ name, text }: { name: string; text: string }) {
  return (
    <Disclosure summary={name}>
      <p className="border-l-2 pl-3 whitespace-pre-wrap text-muted">{text}</p>
    </Disclosure>
  );
}

function Request({ call }: { call: Call }) {
  const { t } = useTranslation();
  const status = call.approval?.status;
  return (
    <Disclosure
      summary={
        <>
          <code className="text-xs font-semibold text-ink">{call.tool}</code>
          <code className="truncate text-xs">{call.arguments.slice(0, 200)}</code>
          {status && (
            <Badge tone={status === 'PENDING' ? 'accent' : 'neutral'}>
              {t(`approvals.status.${status}`)}
            </Badge>
          )}
        </>
      }
    >
      <Code>{call.arguments}</Code>
    </Disclosure>
  );
}

function Observation({ call }: { call: Call }) {
  const { t } = useTranslation();
  const result = call.result ?? '';
  return (
    <div>
      <Disclosure
        summary={
          <>
            {call.ok ? (
              <Check className="text-good" />
            ) : (
              <X className="text-bad" role="img" aria-label={t('status.FAILED')} />
            )}
            <span className="truncate text-ink">{result.slice(0, 200) || call.tool}</span>
            {call.durationMs != null && (
              <span className="shrink-0 text-xs">{formatDuration(call.durationMs)}</span>
            )}
          </>
        }
      >
        <Code bad={!call.ok}>{result || t('steps.noText')}</Code>
      </Disclosure>
      <div className="flex flex-wrap gap-y-1 pt-1 empty:hidden">
        {call.sourceNumbers.map((number) => (
          <CitationChip key={number} number={number} />
        ))}
      </div>
    </div>
  );
}

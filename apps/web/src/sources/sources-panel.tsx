import { clsx } from 'clsx';
import { use, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Dialog } from '../design/dialog.js';
import type { SourceFragment } from '../generated/graphql.js';
import { VERDICT_TONES } from './citation-chip.js';
import { SourcesContext } from './context.js';

export function SourcesPanel({ chosen, onClose }: { chosen: number; onClose: () => void }) {
  const { t } = useTranslation();
  const { sources } = use(SourcesContext);
  return (
    <Dialog title={t('sources.title')} place="right" onClose={onClose}>
      {sources.length === 0 && <p className="text-muted">{t('sources.none')}</p>}
      <ol className="flex flex-col gap-2">
        {sources.map((source) => (
          <Source key={source.number} source={source} chosen={source.number === chosen} />
        ))}
      </ol>
    </Dialog>
  );
}

function Source({ source, chosen }: { source: SourceFragment; chosen: boolean }) {
  const { t } = useTranslation();
  const { citations, open } = use(SourcesContext);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (chosen) element.current?.scrollIntoView();
  }, [chosen]);

  const where = [
    source.page != null && t('sources.page', { page: source.page }),
    source.heading,
    source.carried && t('sources.carried'),
  ];
  const judged = citations.filter(
    ({ sourceNumber, verdict }) => sourceNumber === source.number && verdict !== 'UNVERIFIED',
  );
  return (
    <li
      ref={element}
      aria-current={chosen}
      className={clsx(
        'card relative flex scroll-mt-1 flex-col gap-2 p-3',
        chosen && 'border-accent',
      )}
    >
      <button
        type="button"
        aria-expanded={chosen}
        className={clsx(
          'flex items-start gap-2 rounded text-left',
          !chosen && 'after:absolute after:inset-0',
        )}
        onClick={() => open(chosen ? undefined : source.number)}
      >
        <Badge tone="accent">{source.number}</Badge>
        <span className="min-w-0">
          <span className="block font-medium">{source.title}</span>
          <span className="block text-xs text-muted">{where.filter(Boolean).join(' · ')}</span>
        </span>
      </button>
      <blockquote className={chosen ? 'whitespace-pre-wrap' : 'line-clamp-3 text-muted'}>
        {source.text ?? <i>{t('sources.deleted')}</i>}
      </blockquote>
      {chosen && source.url?.match(/^https?:/i) && (
        <a
          href={source.url}
          target="_blank"
          rel="noreferrer"
          className="truncate text-accent-ink underline"
        >
          {source.url}
        </a>
      )}
      {chosen &&
        judged.map(({ claim, verdict }, index) => (
          <p key={index} className="border-t pt-2 text-muted">
            <Badge tone={VERDICT_TONES[verdict]}>{t(`sources.${verdict}`)}</Badge> {claim}
          </p>
        ))}
    </li>
  );
}

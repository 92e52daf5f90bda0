import { clsx } from 'clsx';
import { Check, TriangleAlert } from 'lucide-react';
import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { TONES } from '../design/badge.js';
import { SourcesContext } from './context.js';
import { claimAt, verdictAt, type Place } from './verdict.js';

const CHIP =
  'mx-0.5 inline-flex h-4.5 min-w-4.5 items-center justify-center gap-0.5 rounded-md px-1 align-[0.1em] text-xs font-semibold not-italic tabular-nums';

export const VERDICT_TONES = {
  SUPPORTED: 'good',
  UNSUPPORTED: 'bad',
  UNVERIFIED: 'accent',
} as const;

export function CitationChip({ number, place }: { number: number; place?: Place }) {
  const { t } = useTranslation();
  const { sources, citations, open } = use(SourcesContext);
  const source = sources.find((candidate) => candidate.number === number);
  if (!source) {
    const label = t('sources.missing', { number });
    return (
      <span
        role="img"
        aria-label={label}
        title={label}
        className={clsx(CHIP, 'border border-dashed border-muted text-muted')}
      >
        {number}?
      </span>
    );
  }
  const cited = citations.filter(({ sourceNumber }) => sourceNumber === number);
  const verdict = place ? verdictAt(place, cited) : 'UNVERIFIED';
  const name = t('sources.chip', { number, title: source.title });
  const label = verdict === 'UNVERIFIED' ? name : `${name} · ${t(`sources.${verdict}`)}`;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(CHIP, TONES[VERDICT_TONES[verdict]], 'hover:ring-1')}
      onClick={() => open(number, place && claimAt(place, cited))}
    >
      {number}
      {verdict === 'SUPPORTED' && <Check className="size-3" />}
      {verdict === 'UNSUPPORTED' && <TriangleAlert className="size-3" />}
    </button>
  );
}

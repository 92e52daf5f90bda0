import { clsx } from 'clsx';
import { Check, TriangleAlert } from 'lucide-react';
import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { TONES } from '../design/badge.js';
import { CitationCard } from './citation-card.js';
import { SourcesContext } from './context.js';
import { VERDICT_TONES } from './finding.js';

const CHIP =
  'mx-0.5 inline-flex h-4.5 min-w-4.5 items-center justify-center gap-0.5 rounded-md px-1 align-[0.1em] text-xs font-semibold not-italic tabular-nums';

/** `citationIndex` is the place of its verdict among the run's citations, once it has one. */
export function CitationChip({
  number,
  citationIndex = -1,
}: {
  number: number;
  citationIndex?: number;
}) {
  const { t } = useTranslation();
  const { sources, citations, open } = use(SourcesContext);
  const source = sources.find((candidate) => candidate.number === number);
  const citation = citations[citationIndex];
  const missing = t('sources.missing', { number });
  if (!source && !citation) {
    return (
      <span
        role="img"
        aria-label={missing}
        title={missing}
        className={clsx(CHIP, 'border border-dashed border-muted text-muted')}
      >
        {number}?
      </span>
    );
  }

  const verdict = citation?.verdict ?? 'UNVERIFIED';
  const isAddress = !source && citation?.reason === 'UNKNOWN_URL';
  const nameless = isAddress ? t('sources.address') : missing;
  const name = source ? t('sources.chip', { number, title: source.title }) : nameless;
  const label = verdict === 'UNVERIFIED' ? name : `${name} · ${t(`sources.${verdict}`)}`;
  const chip = (
    <button
      type="button"
      aria-label={label}
      title={citation ? undefined : label}
      className={clsx(CHIP, TONES[VERDICT_TONES[verdict]], 'hover:ring-1')}
      onClick={source && (() => open(number, citation))}
    >
      {!isAddress && (source ? number : `${number}?`)}
      {verdict === 'SUPPORTED' && <Check className="size-3" />}
      {verdict === 'UNSUPPORTED' && <TriangleAlert className="size-3" />}
    </button>
  );
  if (!citation) return chip;
  return (
    <CitationCard citation={citation} source={source}>
      {chip}
    </CitationCard>
  );
}

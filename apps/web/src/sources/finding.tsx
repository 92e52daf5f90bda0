import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { CitationFragment } from '../generated/graphql.js';

export const VERDICT_TONES = {
  SUPPORTED: 'good',
  UNSUPPORTED: 'bad',
  UNVERIFIED: 'accent',
} as const;

/** A citation's verdict, and the reason for it. */
export function Finding({ citation }: { citation: CitationFragment }) {
  const { t } = useTranslation();
  const { verdict, offending, sourceNumber: number } = citation;
  const isAgainst = citation.reason === 'JUDGED' && verdict === 'UNSUPPORTED';
  const reason = isAgainst ? 'JUDGED_AGAINST' : citation.reason;
  return (
    <p className="wrap-anywhere text-muted">
      <Badge tone={VERDICT_TONES[verdict]}>{t(`sources.${verdict}`)}</Badge>{' '}
      {t(`sources.reasons.${reason}`, { number, offending })}
    </p>
  );
}

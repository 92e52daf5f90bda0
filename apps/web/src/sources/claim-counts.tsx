import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { TurnFragment } from '../generated/graphql.js';

export function ClaimCounts({ counts }: { counts: TurnFragment['claimCounts'] }) {
  const { t } = useTranslation();
  const { total, supported, unsupported, unverified } = counts;
  if (total === 0) return null;
  return (
    <div className="flex flex-wrap gap-1.5">
      <Badge tone={supported === total ? 'good' : 'neutral'}>
        {t('sources.claims', { supported, count: total })}
      </Badge>
      {unsupported > 0 && (
        <Badge tone="bad">{t('sources.unsupportedClaims', { number: unsupported })}</Badge>
      )}
      {unverified > 0 && (
        <Badge tone="accent">{t('sources.unverifiedClaims', { number: unverified })}</Badge>
      )}
    </div>
  );
}

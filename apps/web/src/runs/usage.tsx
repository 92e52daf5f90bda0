import { useTranslation } from 'react-i18next';
import type { UsageFragment } from '../generated/graphql.js';
import { formatCost } from '../i18n/format.js';

export function Usage({ usage }: { usage: UsageFragment }) {
  const { t } = useTranslation();
  if (usage.inputTokens + usage.outputTokens === 0) return null;
  const parts = [
    t('usage.tokens', { input: usage.inputTokens, output: usage.outputTokens }),
    usage.cost ? formatCost(usage.cost) : null,
    usage.estimated && t('usage.estimated'),
  ];
  return (
    <span className="text-xs text-muted tabular-nums">{parts.filter(Boolean).join(' · ')}</span>
  );
}

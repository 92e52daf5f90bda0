import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { Risk } from '../generated/graphql.js';

const TONES = { READ: 'neutral', WRITE: 'accent', EXTERNAL: 'bad', DESTRUCTIVE: 'bad' } as const;

export function RiskBadge({ risk }: { risk: Risk }) {
  const { t } = useTranslation();
  return <Badge tone={TONES[risk]}>{t(`approvals.risk.${risk}`)}</Badge>;
}

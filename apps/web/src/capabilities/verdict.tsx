import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';

export function Verdict({ allowed }: { allowed: boolean }) {
  const { t } = useTranslation();
  return <Badge tone={allowed ? 'good' : 'bad'}>{t(allowed ? 'why.allowed' : 'why.denied')}</Badge>;
}

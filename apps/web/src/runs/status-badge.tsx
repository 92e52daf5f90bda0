import { useTranslation } from 'react-i18next';
import { Badge, type Tone } from '../design/badge.js';
import type { RunStatus, TaskStatus } from '../generated/graphql.js';

const TONES: Partial<Record<RunStatus | TaskStatus, Tone>> = {
  RUNNING: 'accent',
  WAITING: 'accent',
  COMPLETED: 'good',
  FAILED: 'bad',
};

export function StatusBadge({ status }: { status: RunStatus | TaskStatus }) {
  const { t } = useTranslation();
  return <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>;
}

import { useTranslation } from 'react-i18next';
import { Badge } from './badge.js';
import { useHasEdits } from './use-edits.js';

/** Marks, in a list, what has edits waiting in this browser. */
export function UnsavedBadge({ subject }: { subject: string }) {
  const { t } = useTranslation();
  return useHasEdits(subject) && <Badge tone="accent">{t('edits.unsaved')}</Badge>;
}

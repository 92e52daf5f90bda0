import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { useSession } from '../shell/session.js';

export function PersonName(person: { id: string; username: string; disabled: boolean }) {
  const { t } = useTranslation();
  const { viewer } = useSession();
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <span className="font-medium">{person.username}</span>
      {person.id === viewer.id && <Badge tone="accent">{t('members.you')}</Badge>}
      {person.disabled && <Badge tone="bad">{t('users.disabled')}</Badge>}
    </div>
  );
}

import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';

export function ProfileState(profile: {
  archived: boolean;
  latest: { number: number } | null;
  draft: { unpublished: boolean } | null;
}) {
  const { t } = useTranslation();
  const { archived, latest, draft } = profile;
  return (
    <>
      {archived && <Badge tone="bad">{t('profiles.archived')}</Badge>}
      {latest ? (
        <Badge tone={archived ? 'neutral' : 'good'}>
          {t('profiles.version', { number: latest.number })}
        </Badge>
      ) : (
        <Badge>{t('profiles.draft')}</Badge>
      )}
      {latest && draft?.unpublished && <Badge>{t('profiles.unpublished')}</Badge>}
    </>
  );
}

import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { SkillFragment } from '../generated/graphql.js';

export function SkillBadges({ skill: { origin, mode, error } }: { skill: SkillFragment }) {
  const { t } = useTranslation();
  return (
    <>
      <Badge tone={origin === 'WORKSPACE' ? 'accent' : 'neutral'}>
        {t(`skills.origins.${origin}`)}
      </Badge>
      {mode && <Badge>{t(`skills.modes.${mode}`)}</Badge>}
      {error && <Badge tone="bad">{t('skills.broken')}</Badge>}
    </>
  );
}

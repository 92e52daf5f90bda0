import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import type { ProfileContentFragment } from '../generated/graphql.js';
import { TEXTS } from './content.js';

export function ProfileReading({ content }: { content: ProfileContentFragment }) {
  const { t } = useTranslation();
  const facts = [
    ['name', content.name],
    ['description', content.description],
    ['job', content.job],
    ['model', content.model ?? t('profiles.defaultModel')],
    ['skills', content.skills?.join(', ') ?? t('profiles.allSkills')],
    ['promptMode', t(`profiles.modes.${content.promptMode}`)],
    ...TEXTS.map((text) => [text, content[text]] as const),
  ] as const;
  return (
    <dl className="card grid gap-x-6 p-4 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-3">
      {facts.map(([field, value]) => (
        <Fragment key={field}>
          <dt className="text-muted max-sm:not-first:mt-3">{t(`profiles.fields.${field}`)}</dt>
          <dd className="min-w-0 whitespace-pre-wrap">{value || '—'}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

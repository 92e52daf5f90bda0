import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Intro } from '../admin/intro.js';
import { Button } from '../design/button.js';
import { CONTROL } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import type { SkillFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { NewSkill } from './new-skill.js';
import { SkillBadges } from './skill-badges.js';
import { UploadSkills } from './upload-skills.js';
import { useSkillPaths, useSkills } from './use-skills.js';

const PAGE = 50;

export function SkillList() {
  const { t } = useTranslation();
  const isAdmin = useSession().workspace.role === 'ADMIN';
  const query = useSkills();
  return (
    <>
      <Intro about={t('skills.about')}>
        {isAdmin && (
          <>
            <UploadSkills />
            <NewSkill />
          </>
        )}
      </Intro>
      {query.data ? <Found skills={query.data.skills} /> : <Awaiting query={query} />}
    </>
  );
}

function Found({ skills }: { skills: SkillFragment[] }) {
  const { t } = useTranslation();
  const paths = useSkillPaths();
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE);
  const words = search.toLowerCase().split(/\s+/);
  const found = skills
    .filter(({ name, description, trigger }) => {
      const text = `${name} ${description} ${trigger}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => +!a.error - +!b.error);

  return (
    <>
      <input
        type="search"
        aria-label={t('skills.search', { count: skills.length })}
        placeholder={t('skills.search', { count: skills.length })}
        className={CONTROL}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ul aria-label={t('skills.title')} className="card divide-y overflow-hidden">
        {found.length === 0 && <li className="px-4 py-3 text-muted">{t('skills.none')}</li>}
        {found.slice(0, shown).map((skill) => (
          <li key={[skill.origin, skill.name, skill.path].join()}>
            <Link to={paths.of(skill)} className="flex flex-col gap-1 px-4 py-3 hover:bg-tint">
              <span className="flex flex-wrap items-center gap-2">
                <span className="font-medium wrap-anywhere">{skill.name}</span>
                <SkillBadges skill={skill} />
              </span>
              <span className="line-clamp-2 wrap-anywhere text-muted">{skill.description}</span>
              {skill.error && (
                <span className="wrap-anywhere text-bad">{`${skill.path}: ${skill.error}`}</span>
              )}
            </Link>
          </li>
        ))}
      </ul>
      {found.length > shown && (
        <Button look="quiet" onClick={() => setShown(shown + PAGE)}>
          {t('common.more')}
        </Button>
      )}
    </>
  );
}

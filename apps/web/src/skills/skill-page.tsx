import { useQuery } from '@apollo/client/react';
import { ArrowLeft, SearchX } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useParams } from 'react-router';
import { mutate } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Notice } from '../design/notice.js';
import { Section } from '../design/section.js';
import { Awaiting, Empty } from '../design/states.js';
import {
  DeleteSkillDocument,
  SkillSourceDocument,
  type SkillFragment,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { SkillBadges } from './skill-badges.js';
import { SkillEditor } from './skill-editor.js';
import { TrySkill } from './try-skill.js';
import { useSkillPaths, useSkills } from './use-skills.js';

export function SkillPage() {
  const { t } = useTranslation();
  const { origin, name = '' } = useParams();
  const paths = useSkillPaths();
  const query = useSkills();
  const skill = query.data?.skills.find(
    (each) =>
      each.origin.toLowerCase() === origin && each.name.toLowerCase() === name.toLowerCase(),
  );
  return (
    <>
      <Link
        to={paths.list}
        className="flex items-center gap-1.5 self-start text-muted hover:text-ink"
      >
        <ArrowLeft /> {t('skills.all')}
      </Link>
      {skill ? (
        <Details key={origin + skill.name.toLowerCase()} skill={skill} />
      ) : query.data && !query.loading ? (
        <Empty icon={SearchX} title={t('skills.goneTitle')}>
          {t('skills.goneAbout')}
        </Empty>
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

function Details({ skill }: { skill: SkillFragment }) {
  const { t } = useTranslation();
  const { id: workspaceId, role } = useSession().workspace;
  const paths = useSkillPaths();
  const navigate = useNavigate();
  const { name, origin, error } = skill;
  const isEditable = role === 'ADMIN' && origin === 'WORKSPACE';

  async function remove() {
    await mutate(DeleteSkillDocument, { workspaceId, name });
    await navigate(paths.list);
  }

  return (
    <>
      <header className="mb-2 flex flex-col gap-2 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="text-lg font-semibold">{name}</h2>
          <SkillBadges skill={skill} />
          <span className="flex-1 text-xs text-muted">
            {skill.version && t('skills.version', { version: skill.version })}
          </span>
          {isEditable && (
            <ConfirmButton
              label={t('skills.delete')}
              about={t('skills.deleteAbout', { name })}
              onConfirm={remove}
            />
          )}
        </div>
        <p>{skill.description}</p>
        {skill.trigger && (
          <p className="text-muted">{t('skills.trigger', { trigger: skill.trigger })}</p>
        )}
      </header>
      {error && <Notice bad>{`${skill.path}: ${error}`}</Notice>}
      {skill.replaces && (
        <Notice>{t('skills.replaces', { origin: t(`skills.origins.${skill.replaces}`) })}</Notice>
      )}
      {role === 'ADMIN' && !isEditable && (
        <Notice>{t('skills.onDisk', { path: skill.path })}</Notice>
      )}
      {isEditable && (
        <Section title={t('skills.files')} about={t('skills.filesAbout')}>
          <Source workspaceId={workspaceId} name={name} />
        </Section>
      )}
      {!error && role !== 'VIEWER' && <TrySkill skill={skill} />}
    </>
  );
}

function Source(variables: { workspaceId: string; name: string }) {
  const query = useQuery(SkillSourceDocument, { variables, fetchPolicy: 'no-cache' });
  return query.data ? <SkillEditor loaded={query.data.skillSource} /> : <Awaiting query={query} />;
}

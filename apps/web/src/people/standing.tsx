import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { AnyOf, OneOf } from '../design/choices.js';
import { Awaiting } from '../design/states.js';
import { JobChoicesDocument, type WorkspaceRole } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

export interface Standing {
  role: WorkspaceRole;
  jobs: string[];
}

const ROLES: WorkspaceRole[] = ['VIEWER', 'MEMBER', 'ADMIN'];

export function RoleChoice(props: {
  value: WorkspaceRole;
  onChange: (role: WorkspaceRole) => void;
}) {
  const { t } = useTranslation();
  return (
    <OneOf
      legend={t('members.role')}
      choices={ROLES.map((value) => ({
        value,
        label: t(`roles.${value}`),
        about: t(`roles.about.${value}`),
      }))}
      {...props}
    />
  );
}

/** A role and jobs in the open workspace. */
export function StandingChoice({
  value,
  onChange,
}: {
  value: Standing;
  onChange: (value: Standing) => void;
}) {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(JobChoicesDocument, { variables, fetchPolicy: 'no-cache' });
  const known = query.data?.capabilities.jobs.map(({ name }) => name);
  return (
    <>
      <RoleChoice value={value.role} onChange={(role) => onChange({ ...value, role })} />
      {known ? (
        <AnyOf
          legend={t('members.jobs')}
          hint={t('members.jobsHint')}
          choices={known.map((job) => ({ value: job, label: job }))}
          value={value.jobs}
          onChange={(jobs) => onChange({ ...value, jobs })}
        />
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

export function JobBadges({ jobs }: { jobs: string[] }) {
  return (
    <div className="flex flex-wrap gap-1">
      {jobs.map((job) => (
        <Badge key={job}>{job}</Badge>
      ))}
    </div>
  );
}

import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Checkbox } from '../design/form.js';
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
    <fieldset className="flex flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{t('members.role')}</legend>
      {ROLES.map((role) => (
        <label key={role} className="flex items-start gap-2">
          <input
            type="radio"
            name="role"
            className="mt-0.75 size-4 shrink-0"
            checked={role === props.value}
            onChange={() => props.onChange(role)}
          />
          <span>
            {t(`roles.${role}`)}
            <span className="block text-xs text-muted">{t(`roles.about.${role}`)}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** A role and jobs in the open workspace. A job that has been deleted shows until it is unticked. */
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
  const toggle = (job: string, on: boolean) =>
    onChange({
      ...value,
      jobs: on ? [...value.jobs, job] : value.jobs.filter((each) => each !== job),
    });
  return (
    <>
      <RoleChoice value={value.role} onChange={(role) => onChange({ ...value, role })} />
      <fieldset>
        <legend className="font-medium">{t('members.jobs')}</legend>
        <p className="mb-2 text-xs text-muted">{t('members.jobsHint')}</p>
        {!known && <Awaiting query={query} />}
        <div className="grid grid-cols-2 gap-1.5">
          {known &&
            [...new Set([...known, ...value.jobs])].map((job) => (
              <Checkbox
                key={job}
                label={job}
                checked={value.jobs.includes(job)}
                onChange={(event) => toggle(job, event.target.checked)}
              />
            ))}
        </div>
      </fieldset>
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

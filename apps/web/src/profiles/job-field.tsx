import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { ErrorNotice } from '../design/notice.js';
import { SelectField } from '../design/select-field.js';
import { JobChoicesDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

export function JobField({ value, onChange }: { value: string; onChange: (job: string) => void }) {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(JobChoicesDocument, { variables, fetchPolicy: 'no-cache' });
  const known = query.data?.capabilities.jobs.map(({ name }) => name) ?? [];
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <SelectField
        label={t('profiles.fields.job')}
        hint={t('profiles.hints.job')}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {[...new Set([...known, value])].map((job) => (
          <option key={job}>{job}</option>
        ))}
      </SelectField>
      <ErrorNotice error={query.error} retry={query.refetch} />
    </div>
  );
}

import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { Intro } from '../admin/intro.js';
import { mutate } from '../api/client.js';
import { DialogButton } from '../design/dialog-button.js';
import { Checkbox, Field, Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import { UnsavedBadge } from '../design/unsaved.js';
import { CreateProfileDocument, ProfilesDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { JobField } from './job-field.js';
import { ProfileState } from './profile-state.js';

export function ProfileList() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const [search, setSearch] = useSearchParams();
  const archived = search.has('archived');
  const manages = workspace.role === 'ADMIN';
  const variables = { workspaceId: workspace.id, archived };
  const query = useQuery(ProfilesDocument, { variables, fetchPolicy: 'no-cache' });
  const rows = query.data?.profiles.flatMap((profile) => {
    const content = (profile.latest ?? profile.draft)?.content;
    return content ? { ...content, ...profile } : [];
  });

  return (
    <>
      <Intro about={t('profiles.about')}>
        {manages && (
          <DialogButton label={t('profiles.new')} look="primary">
            {() => <NewProfile />}
          </DialogButton>
        )}
      </Intro>
      {rows ? (
        <Table
          label={t('profiles.title')}
          rows={rows}
          empty={t(archived ? 'profiles.noneArchived' : 'profiles.none')}
          columns={[
            {
              heading: t('common.name'),
              cell: ({ id, name, description }) => (
                <div>
                  <Link to={paths.profile(id)} className="font-medium underline underline-offset-2">
                    {name}
                  </Link>
                  <p className="line-clamp-2 text-xs text-muted">{description}</p>
                </div>
              ),
            },
            { heading: t('profiles.fields.job'), cell: ({ job }) => job },
            {
              heading: t('profiles.state'),
              cell: (profile) => (
                <div className="flex flex-wrap gap-1">
                  <ProfileState {...profile} />
                  <UnsavedBadge subject={`profile.${profile.id}`} />
                </div>
              ),
            },
          ]}
        />
      ) : (
        <Awaiting query={query} />
      )}
      {manages && (
        <Checkbox
          label={t('profiles.showArchived')}
          checked={archived}
          onChange={({ target }) => setSearch(target.checked ? { archived: '' } : {})}
        />
      )}
    </>
  );
}

function NewProfile() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const navigate = useNavigate();
  const [job, setJob] = useState('general');
  return (
    <Form
      submitLabel={t('common.create')}
      onSubmit={async (field) => {
        const variables = { workspaceId: workspace.id, content: { name: field('name'), job } };
        const { createProfile } = await mutate(CreateProfileDocument, variables);
        await navigate(paths.profile(createProfile.id));
      }}
    >
      <Field name="name" label={t('common.name')} hint={t('profiles.newHint')} required />
      <JobField value={job} onChange={setJob} />
    </Form>
  );
}

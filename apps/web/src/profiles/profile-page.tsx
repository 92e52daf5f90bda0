import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { ItemHeading } from '../admin/item-heading.js';
import { FRESH, mutate } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { Tabs } from '../design/tabs.js';
import {
  ArchiveProfileDocument,
  CopyProfileDocument,
  ProfileDocument,
} from '../generated/graphql.js';
import { useRouteId, useSession } from '../shell/session.js';
import { ProfileEditor } from './profile-editor.js';
import { ProfileReading } from './profile-reading.js';
import { ProfileState } from './profile-state.js';
import { Versions } from './versions.js';

/** Admins get the draft to edit, and members the latest version to read. */
export function ProfilePage({ view }: { view: 'content' | 'versions' }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const id = useRouteId('profileId');
  const query = useQuery(ProfileDocument, { variables: { id }, ...FRESH });
  const profile = query.data?.profile;
  const content = (profile?.draft ?? profile?.latest)?.content;
  if (!profile || !content) return <Awaiting query={query} />;

  const { draft, archived } = profile;
  const tabs = [
    { to: paths.profile(id), label: t(draft ? 'profiles.draft' : 'profiles.content') },
    { to: `${paths.profile(id)}/versions`, label: t('profiles.versions') },
  ];
  return (
    <>
      <ItemHeading
        back={{ to: paths.profiles, label: t('profiles.all') }}
        title={content.name}
        badges={<ProfileState {...profile} />}
      >
        {draft && <Actions id={id} name={content.name} archived={archived} />}
      </ItemHeading>
      <Tabs label={content.name} tabs={tabs} />
      {view === 'versions' ? (
        <Versions profile={profile} />
      ) : draft ? (
        <ProfileEditor profile={profile} draft={draft} />
      ) : (
        <ProfileReading content={content} />
      )}
    </>
  );
}

function Actions({ id, name, archived }: { id: string; name: string; archived: boolean }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const navigate = useNavigate();
  return (
    <>
      <DialogButton label={t('profiles.copy')}>
        {() => (
          <Form
            submitLabel={t('common.create')}
            onSubmit={async (field) => {
              const made = await mutate(CopyProfileDocument, { id, name: field('name') });
              await navigate(paths.profile(made.copyProfile.id));
            }}
          >
            <Field
              name="name"
              label={t('common.name')}
              hint={t('profiles.copyHint')}
              defaultValue={t('profiles.copyName', { name })}
              required
            />
          </Form>
        )}
      </DialogButton>
      <ConfirmButton
        look="plain"
        label={t(archived ? 'profiles.bringBack' : 'profiles.archive')}
        about={t(archived ? 'profiles.bringBackAbout' : 'profiles.archiveAbout', { name })}
        onConfirm={() => mutate(ArchiveProfileDocument, { id, archived: !archived })}
      />
    </>
  );
}

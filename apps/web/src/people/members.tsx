import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH, mutate, refresh } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  MembersDocument,
  RemoveMemberDocument,
  UpdateMemberDocument,
  type MembersQuery,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { InviteButton } from './invite-button.js';
import { PersonName } from './person-name.js';
import { JobBadges, StandingChoice, type Standing } from './standing.js';

type Member = MembersQuery['members'][number];

export default function Members() {
  const { t } = useTranslation();
  const { workspace } = useSession();
  const query = useQuery(MembersDocument, { variables: { workspaceId: workspace.id }, ...FRESH });
  const manages = workspace.role === 'ADMIN';
  return (
    <>
      <Intro about={t('members.about', { name: workspace.name })}>
        {manages && <InviteButton />}
      </Intro>
      {query.data ? (
        <Table
          label={t('members.title')}
          rows={query.data.members}
          empty={t('users.none')}
          columns={[
            { heading: t('account.username'), cell: (member) => <PersonName {...member} /> },
            { heading: t('members.role'), cell: ({ role }) => t(`roles.${role}`) },
            { heading: t('members.jobs'), cell: ({ jobs }) => <JobBadges jobs={jobs} /> },
          ]}
          actions={manages ? (member) => <Actions member={member} /> : undefined}
        />
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

function Actions({ member }: { member: Member }) {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const seat = { workspaceId: workspace.id, userId: member.id };
  return (
    <>
      <DialogButton label={t('members.edit')} title={member.username} look="quiet">
        {(close) => (
          <StandingForm
            initial={{ role: member.role, jobs: member.jobs }}
            onSave={async (standing) => {
              await mutate(UpdateMemberDocument, { ...seat, ...standing });
              refresh('Members', 'Session');
              close();
            }}
          />
        )}
      </DialogButton>
      {member.id !== viewer.id && (
        <ConfirmButton
          label={t('members.remove')}
          about={t('members.removeAbout', { name: member.username })}
          onConfirm={() => mutate(RemoveMemberDocument, seat).then(() => refresh('Members'))}
        />
      )}
    </>
  );
}

function StandingForm(props: { initial: Standing; onSave: (standing: Standing) => Promise<void> }) {
  const { t } = useTranslation();
  const [standing, setStanding] = useState(props.initial);
  return (
    <Form submitLabel={t('members.save')} onSubmit={() => props.onSave(standing)}>
      <StandingChoice value={standing} onChange={setStanding} />
    </Form>
  );
}

import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH, mutate, refresh } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import { InvitationsDocument, RevokeInvitationDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { useSession } from '../shell/session.js';
import { InviteButton } from './invite-button.js';
import { JobBadges } from './standing.js';

export default function Invitations() {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const query = useQuery(InvitationsDocument, { variables: { workspaceId }, ...FRESH });
  return (
    <>
      <Intro about={t('invitations.about')}>
        <InviteButton />
      </Intro>
      {query.data ? (
        <Table
          label={t('invitations.title')}
          rows={query.data.invitations}
          empty={t('invitations.none')}
          columns={[
            { heading: t('invitations.note'), cell: ({ note }) => note ?? '–' },
            { heading: t('members.role'), cell: ({ role }) => t(`roles.${role}`) },
            { heading: t('members.jobs'), cell: ({ jobs }) => <JobBadges jobs={jobs} /> },
            { heading: t('invitations.used'), cell: ({ uses, maxUses }) => `${uses}/${maxUses}` },
            { heading: t('invitations.by'), cell: ({ invitedBy }) => invitedBy },
            { heading: t('invitations.expires'), cell: ({ expiresAt }) => formatTime(expiresAt) },
          ]}
          actions={({ id }) => (
            <ConfirmButton
              label={t('invitations.revoke')}
              about={t('invitations.revokeAbout')}
              onConfirm={() =>
                mutate(RevokeInvitationDocument, { workspaceId, id }).then(() =>
                  refresh('Invitations'),
                )
              }
            />
          )}
        />
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { client, FRESH, mutate, refresh } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  AddMemberDocument,
  AllWorkspacesDocument,
  UserNamedDocument,
  type WorkspaceRole,
} from '../generated/graphql.js';
import { NewWorkspace } from '../shell/new-workspace.js';
import { RoleChoice } from './standing.js';

export default function Workspaces() {
  const { t } = useTranslation();
  const query = useQuery(AllWorkspacesDocument, FRESH);
  const page = query.data?.allWorkspaces;
  return (
    <>
      <Intro about={t('workspaces.about')}>
        <DialogButton label={t('workspace.new')} look="primary">
          {(close) => <NewWorkspace onCreated={close} />}
        </DialogButton>
      </Intro>
      {page ? (
        <Table
          label={t('workspaces.title')}
          rows={page.items}
          empty={t('workspaces.none')}
          columns={[
            {
              heading: t('common.name'),
              cell: ({ name }) => <b className="font-medium">{name}</b>,
            },
            { heading: t('members.title'), cell: ({ memberCount }) => memberCount },
            {
              heading: t('workspaces.admins'),
              cell: ({ admins }) =>
                admins.join(', ') || <Badge tone="bad">{t('workspaces.noAdmin')}</Badge>,
            },
          ]}
          actions={({ id, name }) => (
            <DialogButton label={t('workspaces.add')} title={name} look="quiet">
              {(close) => <AddMember workspaceId={id} onAdded={close} />}
            </DialogButton>
          )}
        />
      ) : (
        <Awaiting query={query} />
      )}
      <LoadMore next={page?.next} query={query} />
    </>
  );
}

function AddMember({ workspaceId, onAdded }: { workspaceId: string; onAdded: () => void }) {
  const { t } = useTranslation();
  const [role, setRole] = useState<WorkspaceRole>('MEMBER');
  return (
    <Form
      submitLabel={t('workspaces.add')}
      onSubmit={async (field) => {
        const variables = { username: field('username') };
        const { data } = await client.query({ query: UserNamedDocument, variables });
        await mutate(AddMemberDocument, { workspaceId, userId: data?.user.id ?? '', role });
        refresh('AllWorkspaces', 'Session');
        onAdded();
      }}
    >
      <Field
        name="username"
        label={t('account.username')}
        hint={t('workspaces.addHint')}
        autoComplete="off"
        autoCapitalize="none"
        required
      />
      <RoleChoice value={role} onChange={setRole} />
    </Form>
  );
}

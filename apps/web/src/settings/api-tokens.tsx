import { useMutation, useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Copyable } from '../design/copyable.js';
import { Dialog } from '../design/dialog.js';
import { Field, Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  ApiTokensDocument,
  CreateApiTokenDocument,
  RevokeApiTokenDocument,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';

const RELIST = { refetchQueries: [ApiTokensDocument] };

export function ApiTokens() {
  const { t } = useTranslation();
  const query = useQuery(ApiTokensDocument, FRESH);
  const [revoke] = useMutation(RevokeApiTokenDocument, RELIST);
  const [creating, setCreating] = useState(false);
  if (!query.data) return <Awaiting query={query} />;
  return (
    <>
      <Table
        label={t('tokens.title')}
        rows={query.data.apiTokens}
        empty={t('tokens.none')}
        columns={[
          { heading: t('common.name'), cell: ({ name }) => name },
          { heading: t('common.created'), cell: ({ createdAt }) => formatTime(createdAt) },
        ]}
        actions={({ id, name }) => (
          <ConfirmButton
            label={t('tokens.revoke')}
            about={t('tokens.revokeAbout', { name })}
            onConfirm={() => revoke({ variables: { id } })}
          />
        )}
      />
      <Button className="mt-4" onClick={() => setCreating(true)}>
        {t('tokens.new')}
      </Button>
      {creating && (
        <Dialog title={t('tokens.new')} onClose={() => setCreating(false)}>
          <NewToken />
        </Dialog>
      )}
    </>
  );
}

function NewToken() {
  const { t } = useTranslation();
  const [create, { data }] = useMutation(CreateApiTokenDocument, {
    fetchPolicy: 'no-cache',
    ...RELIST,
  });
  if (data) return <Copyable about={t('tokens.shownOnce')} text={data.createApiToken.token} />;
  return (
    <Form
      submitLabel={t('common.create')}
      onSubmit={(field) => create({ variables: { name: field('name') } })}
    >
      <Field name="name" label={t('common.name')} hint={t('tokens.nameHint')} required />
    </Form>
  );
}

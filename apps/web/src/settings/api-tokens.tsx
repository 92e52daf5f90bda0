import { useMutation, useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { CopyButton } from '../design/copy-button.js';
import { Dialog } from '../design/dialog.js';
import { Field, Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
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
  const [creating, setCreating] = useState(false);
  if (!query.data) return <Awaiting query={query} />;
  const tokens = query.data.apiTokens;
  return (
    <>
      <ul className="card mb-4 divide-y">
        {tokens.length === 0 && <li className="px-4 py-3 text-muted">{t('tokens.none')}</li>}
        {tokens.map((token) => (
          <TokenRow key={token.id} {...token} />
        ))}
      </ul>
      <Button onClick={() => setCreating(true)}>{t('tokens.new')}</Button>
      {creating && (
        <Dialog title={t('tokens.new')} onClose={() => setCreating(false)}>
          <NewToken />
        </Dialog>
      )}
    </>
  );
}

function TokenRow({ id, name, createdAt }: { id: string; name: string; createdAt: string }) {
  const { t } = useTranslation();
  const [revoke] = useMutation(RevokeApiTokenDocument, { variables: { id }, ...RELIST });
  const [confirming, setConfirming] = useState(false);
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="text-xs text-muted">{formatTime(createdAt)}</p>
      </div>
      <Button look="quiet" onClick={() => setConfirming(true)}>
        {t('tokens.revoke')}
      </Button>
      {confirming && (
        <Dialog title={t('tokens.revoke')} onClose={() => setConfirming(false)}>
          <Form submitLabel={t('tokens.revoke')} onSubmit={() => revoke()}>
            <p>{t('tokens.revokeAbout', { name })}</p>
          </Form>
        </Dialog>
      )}
    </li>
  );
}

function NewToken() {
  const { t } = useTranslation();
  const [create, { data }] = useMutation(CreateApiTokenDocument, {
    fetchPolicy: 'no-cache',
    ...RELIST,
  });
  if (data) {
    return (
      <>
        <p className="mb-3">{t('tokens.shownOnce')}</p>
        <div className="grid grid-cols-[1fr_auto] items-center gap-2">
          <Code>{data.createApiToken.token}</Code>
          <CopyButton text={data.createApiToken.token} />
        </div>
      </>
    );
  }
  return (
    <Form
      submitLabel={t('common.create')}
      onSubmit={(field) => create({ variables: { name: field('name') } })}
    >
      <Field name="name" label={t('common.name')} hint={t('tokens.nameHint')} required />
    </Form>
  );
}

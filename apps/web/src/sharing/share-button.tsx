import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { AnyOf, OneOf } from '../design/choices.js';
import { Copyable } from '../design/copyable.js';
import { DialogButton } from '../design/dialog-button.js';
import { Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import {
  ShareChoicesDocument,
  ShareConversationDocument,
  type ReadersFragment,
  type ShareChoicesQuery,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

const AUDIENCES = ['nobody', 'people', 'workspace'] as const;

function audienceOf({ readers }: ReadersFragment): (typeof AUDIENCES)[number] {
  if (readers?.workspace) return 'workspace';
  return readers?.personIds.length ? 'people' : 'nobody';
}

/** For a conversation's owner. Its label says whether others can read it. */
export function ShareButton({ conversation }: { conversation: ReadersFragment }) {
  const { t } = useTranslation();
  const shared = audienceOf(conversation) !== 'nobody';
  return (
    <DialogButton
      label={t(shared ? 'sharing.shared' : 'sharing.share')}
      title={t('sharing.title')}
      look={shared ? 'plain' : 'quiet'}
    >
      {(close) => <ShareDialog id={conversation.id} onDone={close} />}
    </DialogButton>
  );
}

/** Saving replaces the readers, so the form starts from those of this moment. */
function ShareDialog({ id, onDone }: { id: string; onDone: () => void }) {
  const variables = { id, workspaceId: useSession().workspace.id };
  const query = useQuery(ShareChoicesDocument, { variables, fetchPolicy: 'no-cache' });
  return query.data ? <ShareForm {...query.data} onDone={onDone} /> : <Awaiting query={query} />;
}

function ShareForm({ conversation, members, onDone }: ShareChoicesQuery & { onDone: () => void }) {
  const { t } = useTranslation();
  const { viewer, paths } = useSession();
  const others = members.filter(({ id }) => id !== viewer.id);
  const [audience, setAudience] = useState(audienceOf(conversation));
  const [personIds, setPersonIds] = useState(
    others.map(({ id }) => id).filter((id) => conversation.readers?.personIds.includes(id)),
  );

  async function save() {
    const readers = {
      workspace: audience === 'workspace',
      personIds: audience === 'people' ? personIds : [],
    };
    if (audience === 'people' && personIds.length === 0) throw new Error(t('sharing.pickSomeone'));
    await mutate(ShareConversationDocument, { id: conversation.id, readers });
    onDone();
  }

  return (
    <Form submitLabel={t('members.save')} onSubmit={save}>
      <OneOf
        legend={t('sharing.audience')}
        hint={t('sharing.about')}
        choices={AUDIENCES.map((value) => ({ value, label: t(`sharing.audiences.${value}`) }))}
        value={audience}
        onChange={setAudience}
      />
      {audience === 'people' && (
        <AnyOf
          legend={t('sharing.people')}
          hint={others.length === 0 ? t('sharing.alone') : undefined}
          choices={others.map(({ id, username }) => ({ value: id, label: username }))}
          value={personIds}
          onChange={setPersonIds}
        />
      )}
      {audience !== 'nobody' && (
        <Copyable
          about={t('sharing.link')}
          text={location.origin + paths.conversation(conversation.id)}
        />
      )}
    </Form>
  );
}

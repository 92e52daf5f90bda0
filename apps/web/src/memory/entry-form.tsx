import { useQuery } from '@apollo/client/react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Checkbox, Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import { TextField } from '../design/text-field.js';
import { MemoryOwnersDocument, type MemoryKind } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { KINDS } from './entry-view.js';

export interface Draft {
  kind: MemoryKind;
  text: string;
  ownerId: string | null;
  dueOn: string | null;
  done: boolean;
}

const NO_FOLLOW_UP = { ownerId: null, dueOn: null, done: false };

export function draftOf(given: Partial<Draft> = {}): Draft {
  const { kind = 'FACT', text = '', ownerId = null, dueOn = null, done = false } = given;
  return { kind, text, ...(kind === 'FOLLOW_UP' ? { ownerId, dueOn, done } : NO_FOLLOW_UP) };
}

export function EntryForm(props: {
  initial?: Partial<Draft>;
  submitLabel: string;
  onSubmit: (draft: Draft) => Promise<unknown>;
  /** Goes above the fields, and follows what is typed. */
  above?: (draft: Draft & { owner?: string }) => ReactNode;
}) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState(draftOf(props.initial));
  const edit = (change: Partial<Draft>) => setDraft({ ...draft, ...change });
  const isFollowUp = draft.kind === 'FOLLOW_UP';
  const variables = { workspaceId: useSession().workspace.id };
  const people = useQuery(MemoryOwnersDocument, { variables, skip: !isFollowUp }).data?.members;
  const owner = people?.find(({ id }) => id === draft.ownerId)?.username;

  return (
    <Form submitLabel={props.submitLabel} onSubmit={() => props.onSubmit(draftOf(draft))}>
      {props.above?.({ ...draftOf(draft), owner })}
      <TextField
        label={t('memory.text')}
        hint={t('memory.textHint')}
        required
        value={draft.text}
        onChange={({ target }) => edit({ text: target.value })}
      />
      <SelectField
        label={t('memory.kind')}
        value={draft.kind}
        onChange={({ target }) => edit({ kind: target.value as MemoryKind })}
      >
        {KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {t(`memory.kinds.${kind}`)}
          </option>
        ))}
      </SelectField>
      {isFollowUp && (
        <>
          <SelectField
            label={t('memory.owner')}
            value={draft.ownerId ?? ''}
            onChange={({ target }) => edit({ ownerId: target.value || null })}
          >
            <option value="">{t('memory.nobody')}</option>
            {people?.map(({ id, username }) => (
              <option key={id} value={id}>
                {username}
              </option>
            ))}
          </SelectField>
          <Field
            label={t('memory.dueOn')}
            type="date"
            value={draft.dueOn ?? ''}
            onChange={({ target }) => edit({ dueOn: target.value || null })}
          />
          <Checkbox
            label={t('memory.done')}
            checked={draft.done}
            onChange={({ target }) => edit({ done: target.checked })}
          />
        </>
      )}
    </Form>
  );
}

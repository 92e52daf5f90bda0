import { useMutation } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { refresh } from '../api/client.js';
import { Copyable } from '../design/copyable.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import { CreateInvitationDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { paths } from '../paths.js';
import { useSession } from '../shell/session.js';
import { StandingChoice, type Standing } from './standing.js';

const DAYS = [1, 7, 30, 365];

export function InviteButton() {
  const { t } = useTranslation();
  return (
    <DialogButton label={t('invitations.new')} look="primary">
      {() => <NewInvitation />}
    </DialogButton>
  );
}

function NewInvitation() {
  const { t } = useTranslation();
  const { workspace } = useSession();
  const [standing, setStanding] = useState<Standing>({ role: 'MEMBER', jobs: ['general'] });
  const [create, { data }] = useMutation(CreateInvitationDocument, {
    fetchPolicy: 'no-cache',
    onCompleted: () => refresh('Invitations'),
  });
  if (data) {
    const { code, expiresAt } = data.createInvitation;
    const about = t('invitations.shownOnce', { time: formatTime(expiresAt) });
    return <Copyable about={about} text={`${location.origin}${paths.join}#${code}`} />;
  }
  return (
    <Form
      submitLabel={t('invitations.create')}
      onSubmit={(field) => {
        const limits = {
          expiresInHours: 24 * Number(field('days')),
          maxUses: Number(field('uses')),
        };
        return create({
          variables: { workspaceId: workspace.id, note: field('note'), ...standing, ...limits },
        });
      }}
    >
      <Field name="note" label={t('invitations.note')} hint={t('invitations.noteHint')} />
      <StandingChoice value={standing} onChange={setStanding} />
      <div className="grid grid-cols-2 gap-3">
        <SelectField name="days" label={t('invitations.lasts')} defaultValue="7">
          {DAYS.map((count) => (
            <option key={count} value={count}>
              {t('invitations.days', { count })}
            </option>
          ))}
        </SelectField>
        <Field
          name="uses"
          type="number"
          label={t('invitations.maxUses')}
          defaultValue={1}
          min={1}
          required
        />
      </div>
    </Form>
  );
}

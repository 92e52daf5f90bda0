import { useMutation } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { NewPasswordField } from '../account/credential-fields.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { ChangePasswordDocument, SignInsDocument } from '../generated/graphql.js';

export function ChangePassword({ username }: { username: string }) {
  const { t } = useTranslation();
  return (
    <DialogButton label={t('password.change')}>
      {() => <PasswordForm username={username} />}
    </DialogButton>
  );
}

function PasswordForm({ username }: { username: string }) {
  const { t } = useTranslation();
  const [change, { data }] = useMutation(ChangePasswordDocument, {
    fetchPolicy: 'no-cache',
    refetchQueries: [SignInsDocument],
  });
  if (data) return <Notice>{t('password.changed')}</Notice>;
  return (
    <Form
      submitLabel={t('password.change')}
      onSubmit={(field) =>
        change({ variables: { currentPassword: field('current'), newPassword: field('password') } })
      }
    >
      <input hidden readOnly autoComplete="username" value={username} />
      <Field
        name="current"
        type="password"
        label={t('password.current')}
        autoComplete="current-password"
        required
      />
      <NewPasswordField label={t('password.new')} />
    </Form>
  );
}

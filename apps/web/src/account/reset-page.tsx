import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { mutate } from '../api/client.js';
import { Form } from '../design/form.js';
import { PasswordResetUsernameDocument, ResetPasswordDocument } from '../generated/graphql.js';
import { NewPasswordField } from './credential-fields.js';
import { Entrance } from './entrance.js';
import { LinkCheck } from './link-check.js';

export default function ResetPage() {
  const { t } = useTranslation();
  const code = useLocation().hash.slice(1);
  const query = useQuery(PasswordResetUsernameDocument, { variables: { code } });
  if (!query.data) return <LinkCheck query={query} dead={t('reset.dead')} />;
  const name = query.data.passwordResetUsername;
  return (
    <Entrance title={t('reset.title')} about={t('reset.about', { name })}>
      <Form
        submitLabel={t('reset.submit')}
        onSubmit={async (field) => {
          await mutate(ResetPasswordDocument, { code, password: field('password') });
          location.replace('/');
        }}
      >
        <input hidden readOnly autoComplete="username" value={name} />
        <NewPasswordField label={t('password.new')} autoFocus />
      </Form>
    </Entrance>
  );
}

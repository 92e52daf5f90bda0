import { useMutation, useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate, useSearchParams } from 'react-router';
import { Button } from '../design/button.js';
import { Form } from '../design/form.js';
import { EntranceDocument, SignInDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';
import { CredentialFields, credentialsOf } from './credential-fields.js';
import { Entrance } from './entrance.js';

export function SignInPage() {
  const { t } = useTranslation();
  const next = useSearchParams()[0].get('next');
  const { data } = useQuery(EntranceDocument);
  const [signIn] = useMutation(SignInDocument);

  if (data?.instance.canSignIn === false) return <Navigate to={paths.setup} replace />;
  return (
    <Entrance title={t('account.signInTitle')}>
      <Form
        submitLabel={t('account.signIn')}
        onSubmit={async (field) => {
          await signIn({ variables: credentialsOf(field) });
          // A fresh page holds nothing of the previous person. A link may name only our own pages.
          location.replace(next?.startsWith('/w/') ? location.origin + next : '/');
        }}
      >
        <CredentialFields />
      </Form>
      {data?.instance.openRegistration && (
        <Button asChild look="quiet" className="mt-3 w-full">
          <Link to={paths.register}>{t('register.title')}</Link>
        </Button>
      )}
      <p className="mt-6 text-xs text-muted">{t('account.forgot')}</p>
    </Entrance>
  );
}

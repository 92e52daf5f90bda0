import { useMutation, useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Navigate, useSearchParams } from 'react-router';
import { Field, Form } from '../design/form.js';
import { NeedsSetupDocument, SignInDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';
import { Entrance } from './entrance.js';

export function SignInPage() {
  const { t } = useTranslation();
  const next = useSearchParams()[0].get('next');
  const { data } = useQuery(NeedsSetupDocument);
  const [signIn] = useMutation(SignInDocument);

  if (data?.instance.needsSetup) return <Navigate to={paths.setup} replace />;
  return (
    <Entrance title={t('account.signInTitle')}>
      <Form
        submitLabel={t('account.signIn')}
        onSubmit={async (field) => {
          await signIn({ variables: { username: field('username'), password: field('password') } });
          // A fresh page holds nothing of the previous person. A link may name only our own pages.
          location.replace(next?.startsWith('/w/') ? location.origin + next : '/');
        }}
      >
        <Field
          name="username"
          label={t('account.username')}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
        />
        <Field
          name="password"
          type="password"
          label={t('account.password')}
          autoComplete="current-password"
          required
        />
      </Form>
    </Entrance>
  );
}

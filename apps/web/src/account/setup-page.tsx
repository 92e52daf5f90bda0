import { useMutation, useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'react-router';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { Field, Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { CompleteSetupDocument, NeedsSetupDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';
import { Entrance } from './entrance.js';

export function SetupPage() {
  const { t } = useTranslation();
  const code = useLocation().hash.slice(1);
  const query = useQuery(NeedsSetupDocument);
  const [completeSetup] = useMutation(CompleteSetupDocument);

  if (!query.data) {
    return (
      <Entrance title={t('setup.title')}>
        <Awaiting query={query} />
      </Entrance>
    );
  }
  if (!query.data.instance.needsSetup) {
    return (
      <Entrance title={t('setup.doneTitle')} about={t('setup.doneAbout')}>
        <Button asChild look="primary">
          <Link to={paths.signIn}>{t('account.signIn')}</Link>
        </Button>
      </Entrance>
    );
  }
  if (!code) {
    return (
      <Entrance title={t('setup.linkTitle')} about={t('setup.linkAbout')}>
        <Code>{`${location.origin}${paths.setup}#…`}</Code>
      </Entrance>
    );
  }
  return (
    <Entrance title={t('setup.title')} about={t('setup.about')}>
      <Form
        submitLabel={t('setup.submit')}
        onSubmit={async (field) => {
          const variables = { code, username: field('username'), password: field('password') };
          await completeSetup({ variables });
          location.replace('/');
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
          autoComplete="new-password"
          required
        />
      </Form>
    </Entrance>
  );
}

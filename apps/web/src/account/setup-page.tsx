import { useMutation, useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'react-router';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { Form } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import { CompleteSetupDocument, EntranceDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';
import { CredentialFields, credentialsOf } from './credential-fields.js';
import { Entrance } from './entrance.js';

export function SetupPage() {
  const { t } = useTranslation();
  const code = useLocation().hash.slice(1);
  const query = useQuery(EntranceDocument);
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
          const variables = { code, ...credentialsOf(field) };
          await completeSetup({ variables });
          location.replace('/');
        }}
      >
        <CredentialFields newAccount />
      </Form>
    </Entrance>
  );
}

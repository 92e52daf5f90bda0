import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { mutate } from '../api/client.js';
import { Button } from '../design/button.js';
import { Form } from '../design/form.js';
import { EntranceDocument, RegisterDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';
import { CredentialFields, credentialsOf } from './credential-fields.js';
import { Entrance } from './entrance.js';

export default function RegisterPage() {
  const { t } = useTranslation();
  const closed = useQuery(EntranceDocument).data?.instance.openRegistration === false;
  return (
    <Entrance title={t('register.title')} about={t(closed ? 'register.closed' : 'register.about')}>
      {!closed && (
        <Form
          submitLabel={t('setup.submit')}
          onSubmit={(field) =>
            mutate(RegisterDocument, credentialsOf(field)).then(() => location.replace('/'))
          }
        >
          <CredentialFields newAccount />
        </Form>
      )}
      <Button asChild look="quiet" className="mt-3 w-full">
        <Link to={paths.signIn}>{t('join.choose.signIn')}</Link>
      </Button>
    </Entrance>
  );
}

import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { mutate } from '../api/client.js';
import { Button } from '../design/button.js';
import { Form } from '../design/form.js';
import {
  AcceptInvitationDocument,
  InvitationOfferDocument,
  JoinWorkspaceDocument,
  SignInDocument,
  WhoAmIDocument,
} from '../generated/graphql.js';
import { workspacePaths } from '../paths.js';
import { CredentialFields, credentialsOf } from './credential-fields.js';
import { Entrance } from './entrance.js';
import { LinkCheck } from './link-check.js';

type Way = 'signedIn' | 'newAccount' | 'signIn';

export default function JoinPage() {
  const { t } = useTranslation();
  const code = useLocation().hash.slice(1);
  const query = useQuery(InvitationOfferDocument, { variables: { code } });
  const me = useQuery(WhoAmIDocument);
  const [chosen, choose] = useState<Way>();
  if (!query.data || me.loading) return <LinkCheck query={query} dead={t('join.dead')} />;

  const { workspaceName: name, invitedBy, role } = query.data.invitationOffer;
  const username = me.data?.viewer.username;
  const way = chosen ?? (username ? 'signedIn' : 'newAccount');
  const other = way === 'newAccount' ? 'signIn' : 'newAccount';

  async function join(field: (name: string) => string) {
    if (way === 'newAccount') {
      await mutate(AcceptInvitationDocument, { code, ...credentialsOf(field) });
      return location.replace('/');
    }
    if (way === 'signIn') await mutate(SignInDocument, credentialsOf(field));
    const { joinWorkspace } = await mutate(JoinWorkspaceDocument, { code });
    location.replace(workspacePaths(joinWorkspace.id).home);
  }

  return (
    <Entrance
      title={t('join.title', { name })}
      about={t('join.about', { invitedBy, role: t(`roles.${role}`) })}
    >
      <Form key={way} submitLabel={t(`join.${way}`, { username })} onSubmit={join}>
        {way !== 'signedIn' && <CredentialFields newAccount={way === 'newAccount'} />}
      </Form>
      <Button look="quiet" className="mt-3 w-full" onClick={() => choose(other)}>
        {t(`join.choose.${other}`)}
      </Button>
    </Entrance>
  );
}

import { useMutation, useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH, mutate, refresh } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Copyable } from '../design/copyable.js';
import { DialogButton } from '../design/dialog-button.js';
import { CONTROL, Form } from '../design/form.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  CreatePasswordResetDocument,
  SetInstanceAdminDocument,
  SetUserDisabledDocument,
  UsersDocument,
  type UsersQuery,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { paths } from '../paths.js';
import { PersonName } from './person-name.js';

type User = UsersQuery['users']['items'][number];

export default function Users() {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const query = useQuery(UsersDocument, { variables: { search }, ...FRESH });
  const page = (query.data ?? (query.error ? undefined : query.previousData))?.users;
  return (
    <>
      <Intro about={t('users.about')}>
        <input
          type="search"
          aria-label={t('users.search')}
          placeholder={t('users.search')}
          className={CONTROL}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </Intro>
      {page ? (
        <Table
          label={t('users.title')}
          rows={page.items}
          empty={t('users.none')}
          columns={[
            { heading: t('account.username'), cell: (user) => <PersonName {...user} /> },
            {
              heading: t('members.role'),
              cell: ({ instanceAdmin }) => t(instanceAdmin ? 'users.admin' : 'users.user'),
            },
            { heading: t('common.created'), cell: ({ createdAt }) => formatTime(createdAt) },
          ]}
          actions={(user) => <Actions {...user} />}
        />
      ) : (
        <Awaiting query={query} />
      )}
      <LoadMore next={page?.next} query={query} />
    </>
  );
}

function Actions({ id: userId, username: name, instanceAdmin, disabled }: User) {
  const { t } = useTranslation();
  const rank = instanceAdmin ? 'demote' : 'promote';
  const access = disabled ? 'enable' : 'disable';
  return (
    <>
      {!disabled && (
        <DialogButton label={t('users.reset')} look="quiet">
          {() => <ResetLink userId={userId} name={name} />}
        </DialogButton>
      )}
      <ConfirmButton
        label={t(`users.${rank}`)}
        about={t(`users.${rank}About`, { name })}
        onConfirm={() =>
          mutate(SetInstanceAdminDocument, { userId, admin: !instanceAdmin }).then(() =>
            refresh('Session'),
          )
        }
      />
      <ConfirmButton
        label={t(`users.${access}`)}
        about={t(`users.${access}About`, { name })}
        onConfirm={() =>
          mutate(SetUserDisabledDocument, { userId, disabled: !disabled }).then(() =>
            refresh('Session'),
          )
        }
      />
    </>
  );
}

function ResetLink({ userId, name }: { userId: string; name: string }) {
  const { t } = useTranslation();
  const [create, { data }] = useMutation(CreatePasswordResetDocument, { fetchPolicy: 'no-cache' });
  if (data) {
    const { code, expiresAt } = data.createPasswordReset;
    const about = t('users.resetShown', { name, time: formatTime(expiresAt) });
    return <Copyable about={about} text={`${location.origin}${paths.reset}#${code}`} />;
  }
  return (
    <Form submitLabel={t('invitations.create')} onSubmit={() => create({ variables: { userId } })}>
      <p>{t('users.resetAbout', { name })}</p>
    </Form>
  );
}

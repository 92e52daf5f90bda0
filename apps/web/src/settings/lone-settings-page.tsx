import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { ItemHeading } from '../admin/item-heading.js';
import { Awaiting } from '../design/states.js';
import { SessionDocument } from '../generated/graphql.js';
import { AccountSettings } from './settings-page.js';

/** The settings outside any workspace, for an account that has none. */
export default function LoneSettingsPage() {
  const { t } = useTranslation();
  const query = useQuery(SessionDocument);
  return (
    <main className="column flex flex-col gap-4 py-8">
      <title>{`${t('settings.title')} · Waggle`}</title>
      <ItemHeading back={{ to: '/', label: t('common.back') }} title={t('settings.title')} />
      {query.data ? (
        <AccountSettings username={query.data.viewer.username} />
      ) : (
        <Awaiting query={query} />
      )}
    </main>
  );
}

import { useQuery } from '@apollo/client/react';
import { Puzzle } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH } from '../api/client.js';
import { Awaiting, Empty } from '../design/states.js';
import { PluginsDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { InstallButton } from './install-button.js';
import { PluginCard } from './plugin-card.js';

export default function PluginsSection() {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(PluginsDocument, { variables, ...FRESH });
  if (!query.data) return <Awaiting query={query} />;

  const { plugins } = query.data;
  return (
    <>
      <Intro about={t('plugins.about')}>
        <InstallButton />
      </Intro>
      {plugins.length === 0 && (
        <Empty icon={Puzzle} title={t('plugins.none')}>
          {t('plugins.noneAbout')}
        </Empty>
      )}
      {plugins.map((plugin) => (
        <PluginCard key={plugin.id} plugin={plugin} />
      ))}
    </>
  );
}

import { useQuery } from '@apollo/client/react';
import { Cable } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH } from '../api/client.js';
import { DialogButton } from '../design/dialog-button.js';
import { Awaiting, Empty } from '../design/states.js';
import { McpServersDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { ServerCard } from './server-card.js';
import { ServerForm } from './server-form.js';

export default function McpSection() {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(McpServersDocument, { variables, ...FRESH });
  if (!query.data) return <Awaiting query={query} />;

  const servers = query.data.mcpServers;
  return (
    <>
      <Intro about={t('mcp.about')}>
        <DialogButton label={t('mcp.add')} look="primary">
          {(close) => <ServerForm onSaved={close} />}
        </DialogButton>
      </Intro>
      {servers.length === 0 && (
        <Empty icon={Cable} title={t('mcp.none')}>
          {t('mcp.noneAbout')}
        </Empty>
      )}
      {servers.map((server) => (
        <ServerCard key={server.id} server={server} />
      ))}
    </>
  );
}

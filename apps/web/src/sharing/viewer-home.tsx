import { useQuery } from '@apollo/client/react';
import { BookOpen } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { FRESH } from '../api/client.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { SharedConversationsDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';

/** Where a viewer starts, who can read but not ask. */
export function ViewerHome() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const variables = { workspaceId: workspace.id };
  const query = useQuery(SharedConversationsDocument, { variables, ...FRESH });
  const page = query.data?.sharedConversations;
  return (
    <Page title={t('sharing.withMe')}>
      {!page && <Awaiting query={query} />}
      {page?.items.length === 0 ? (
        <Empty icon={BookOpen} title={t('sharing.nothingYet')}>
          {t('sharing.viewer')}
        </Empty>
      ) : (
        page && <p className="text-muted">{t('sharing.viewer')}</p>
      )}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {page?.items.map(({ id, title, owner, updatedAt }) => (
          <li key={id}>
            <Link
              to={paths.conversation(id)}
              className="block px-4 py-3 -outline-offset-2 hover:bg-sunken"
            >
              <p className="truncate font-medium">{title}</p>
              <p className="text-xs text-muted">{`${owner} · ${formatTime(updatedAt)}`}</p>
            </Link>
          </li>
        ))}
      </ul>
      <LoadMore next={page?.next} query={query} />
    </Page>
  );
}

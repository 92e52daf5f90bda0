import { useQuery } from '@apollo/client/react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { refresh } from '../api/client.js';
import { ErrorNotice } from '../design/notice.js';
import { LoadMore } from '../design/states.js';
import { SharedConversationsDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** The sidebar's list of others' conversations. It takes no room while there are none. */
export function SharedList() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const query = useQuery(SharedConversationsDocument, { variables: { workspaceId: workspace.id } });

  useEffect(() => {
    const onReturn = () => refresh('SharedConversations');
    addEventListener('focus', onReturn);
    return () => removeEventListener('focus', onReturn);
  }, []);

  const page = query.data?.sharedConversations;
  if (!page?.items.length) return <ErrorNotice error={query.error} retry={query.refetch} />;
  return (
    <section aria-label={t('sharing.withMe')} className="mt-5 flex max-h-[30%] flex-col">
      <h2 className="px-2.5 text-xs font-medium text-muted">{t('sharing.withMe')}</h2>
      <div className="-mx-1 min-h-0 overflow-y-auto p-1">
        <ul className="flex flex-col gap-0.5">
          {page.items.map(({ id, title, owner }) => (
            <li key={id}>
              <NavLink className="nav-item" to={paths.conversation(id)}>
                <span className="flex-1 truncate">{title}</span>
                <span className="max-w-16 truncate text-xs">{owner}</span>
              </NavLink>
            </li>
          ))}
        </ul>
        <LoadMore next={page.next} query={query} />
      </div>
    </section>
  );
}

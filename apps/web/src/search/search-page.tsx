import { useQuery } from '@apollo/client/react';
import { Search } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { SearchConversationsDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { PassageResults } from './passage-results.js';
import { Results } from './results.js';
import { SearchBox, useSearchText } from './search-box.js';

export default function SearchPage() {
  const { t } = useTranslation();
  const text = useSearchText();
  return (
    <Page title={t('search.title')}>
      <SearchBox label={t('search.box')} autoFocus />
      {text ? (
        <>
          <TurnResults key={text} text={text} />
          <PassageResults text={text} />
        </>
      ) : (
        <Empty icon={Search} title={t('search.emptyTitle')}>
          {t('search.emptyAbout')}
        </Empty>
      )}
    </Page>
  );
}

function TurnResults({ text }: { text: string }) {
  const { t } = useTranslation();
  const { viewer, workspace, paths } = useSession();
  const variables = { workspaceId: workspace.id, query: text };
  const query = useQuery(SearchConversationsDocument, { variables, ...FRESH });
  const page = query.data?.searchConversations;
  const results = page?.items.map(
    ({ conversation: { id, title, ownerId, updatedAt }, snippet }) => ({
      to: paths.conversation(id),
      title,
      details: [formatTime(updatedAt), ownerId !== viewer.id && t('search.shared')],
      snippet,
    }),
  );
  return (
    <Results title={t('search.conversations')} results={results} none={t('search.noTurns')}>
      {page ? <LoadMore next={page.next} query={query} /> : <Awaiting query={query} />}
    </Results>
  );
}

import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Awaiting } from '../design/states.js';
import { SearchPassagesDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { Results } from './results.js';

export function PassageResults({ text, libraryOnly }: { text: string; libraryOnly?: boolean }) {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const query = useQuery(SearchPassagesDocument, {
    variables: { workspaceId: workspace.id, query: text, libraryOnly },
    fetchPolicy: 'no-cache',
  });
  const results = query.data?.searchKnowledge.map((passage) => ({
    ...passage,
    to: paths.file(passage.fileId ?? '', passage),
    details: [passage.page != null && t('sources.page', { page: passage.page }), passage.heading],
  }));
  return (
    <Results title={t('search.passages')} results={results} none={t('search.noPassages')}>
      {!results && <Awaiting query={query} />}
    </Results>
  );
}

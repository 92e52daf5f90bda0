import { useQuery } from '@apollo/client/react';
import { useCallback } from 'react';
import { useTranslation } from 'react-i18next';
import { client, FRESH } from '../api/client.js';
import { Composer } from '../composer/composer.js';
import { Notice } from '../design/notice.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { ConversationDocument, type TurnFragment } from '../generated/graphql.js';
import { ModelNotice } from '../home/model-notice.js';
import { Proposals } from '../memory/proposals.js';
import { isFinished } from '../runs/run-state.js';
import { Page, PageHeader } from '../shell/page.js';
import { useRouteId } from '../shell/session.js';
import { Transcript } from './transcript.js';
import { Turn } from './turn.js';

export default function ConversationPage() {
  const { t } = useTranslation();
  const id = useRouteId('conversationId');
  const query = useQuery(ConversationDocument, { variables: { id }, ...FRESH });
  const addTurn = useCallback((run: TurnFragment) => putFirst(id, run), [id]);

  if (!query.data) {
    return (
      <Page title={t('turn.conversation')}>
        <Awaiting query={query} />
      </Page>
    );
  }
  const { title, imported, turns } = query.data.conversation;
  const latest = turns.items[0];
  const active = imported ? undefined : turns.items.findLast((run) => !isFinished(run.status));

  return (
    <>
      <PageHeader title={title} />
      <Transcript latestId={latest?.id} growing={active !== undefined}>
        <LoadMore next={turns.next} query={query} label={t('turn.earlier')} />
        {turns.items.toReversed().map((run) => (
          <Turn
            key={run.id}
            run={run}
            behind={!imported && !isFinished(run.status) && run !== active}
            readOnly={imported}
            onRetried={run === latest ? addTurn : undefined}
          />
        ))}
        {!active && <Proposals conversationId={id} />}
      </Transcript>
      <div className="column flex flex-col gap-1 pb-3">
        {imported ? (
          <Notice>{t('turn.imported')}</Notice>
        ) : (
          <>
            <Composer conversationId={id} activeRunId={active?.id} onSent={addTurn} />
            <ModelNotice brief />
          </>
        )}
      </div>
    </>
  );
}

function putFirst(id: string, run: TurnFragment): void {
  client.cache.updateQuery({ query: ConversationDocument, variables: { id } }, (data) => {
    if (!data) return undefined;
    const { conversation } = data;
    const items = [run, ...conversation.turns.items.filter((turn) => turn.id !== run.id)];
    return { conversation: { ...conversation, turns: { ...conversation.turns, items } } };
  });
}

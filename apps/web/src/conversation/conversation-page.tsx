import { useQuery } from '@apollo/client/react';
import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH, refresh } from '../api/client.js';
import { codeOf } from '../api/errors.js';
import { Composer } from '../composer/composer.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { ConversationFiles } from '../files/conversation-files.js';
import { ChangesButton } from '../folders/changes-button.js';
import { ConversationDocument, type ConversationQuery } from '../generated/graphql.js';
import { ModelNotice } from '../home/model-notice.js';
import { Proposals } from '../memory/proposals.js';
import { useResearchAfterAskingBack } from '../research/research-option.js';
import { isFinished } from '../runs/run-state.js';
import { ReaderNotice } from '../sharing/reader-notice.js';
import { ShareButton } from '../sharing/share-button.js';
import { Page, PageHeader } from '../shell/page.js';
import { useRouteId, useSession } from '../shell/session.js';
import { AfterAnswer, StillAtWork } from '../swarm/after-answer.js';
import { AgentsButton } from '../swarm/agents-panel.js';
import { isAtWork, useSwarm } from '../swarm/use-swarm.js';
import { Transcript } from './transcript.js';
import { Turn } from './turn.js';
import { addTurn, useNewTurns } from './use-new-turns.js';

export default function ConversationPage() {
  const { t } = useTranslation();
  const id = useRouteId('conversationId');
  const query = useQuery(ConversationDocument, { variables: { id }, ...FRESH });
  if (!query.data) {
    return (
      <Page title={t('turn.conversation')}>
        <Awaiting query={query} />
      </Page>
    );
  }
  const { conversation } = query.data;
  const earlier = (
    <LoadMore next={conversation.turns.next} query={query} label={t('turn.earlier')} />
  );
  return <Conversation conversation={conversation} earlier={earlier} />;
}

function Conversation({ conversation, earlier }: ConversationQuery & { earlier: ReactNode }) {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const { id, title, imported, turns } = conversation;
  const error = useNewTurns(id, conversation.cursor, turns.items);
  const swarm = useSwarm(id);
  const latest = turns.items[0];
  useResearchAfterAskingBack(latest);
  if (codeOf(error) === 'NOT_FOUND') return <Withdrawn />;

  const own = conversation.ownerId === viewer.id;
  const writable = own && !imported && workspace.role !== 'VIEWER';
  const active = imported ? undefined : turns.items.findLast((run) => !isFinished(run.status));

  return (
    <>
      <PageHeader
        title={title}
        actions={
          <>
            <AgentsButton swarm={swarm} />
            <ChangesButton id={id} working={active !== undefined} />
            <ConversationFiles id={id} />
            {own && <ShareButton conversation={conversation} />}
          </>
        }
      />
      <Transcript
        latestId={latest?.id}
        growing={active !== undefined || swarm.agents.some(isAtWork)}
      >
        {earlier}
        {turns.items.toReversed().map((run) => (
          <Turn
            key={run.id}
            run={run}
            behind={!imported && !isFinished(run.status) && run !== active}
            imported={imported}
            readOnly={!writable}
            onRetried={run === latest ? addTurn : undefined}
          />
        ))}
        {!active && <Proposals conversationId={id} />}
        <AfterAnswer swarm={swarm} activeId={active?.id} readOnly={!writable} />
      </Transcript>
      <div className="column flex flex-col gap-1 pb-3 print:hidden">
        <ErrorNotice error={error ?? swarm.error} retry={() => location.reload()} />
        {writable ? (
          <>
            {latest && !active && <StillAtWork swarm={swarm} latestId={latest.id} />}
            <Composer conversationId={id} activeRunId={active?.id} onSent={addTurn} />
            <ModelNotice brief />
          </>
        ) : imported ? (
          <Notice>{t('turn.imported')}</Notice>
        ) : (
          <ReaderNotice owner={own ? undefined : conversation.owner} latestRunId={latest?.id} />
        )}
      </div>
    </>
  );
}

function Withdrawn() {
  const { t } = useTranslation();
  useEffect(() => refresh('SharedConversations'), []);
  return (
    <Page title={t('turn.conversation')}>
      <Notice>{t('sharing.ended')}</Notice>
    </Page>
  );
}

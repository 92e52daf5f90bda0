import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import { FRESH } from '../api/client.js';
import { Transcript } from '../conversation/transcript.js';
import { Turn } from '../conversation/turn.js';
import { Button } from '../design/button.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { Awaiting, Loading } from '../design/states.js';
import { TurnDocument } from '../generated/graphql.js';
import { PageHeader } from '../shell/page.js';
import { useRouteId, useSession } from '../shell/session.js';
import { AgentsButton } from './agents-panel.js';
import { UnreadMail } from './unread-mail.js';
import { isAtWork, ROOT, useSwarm } from './use-swarm.js';

const TURNS_PAGE = 10;

/** One sub-agent's transcript. */
export default function AgentPage() {
  const { t } = useTranslation();
  const { paths, viewer, workspace } = useSession();
  const path = `${ROOT}/${useParams()['*']?.replace(/\/$/, '')}`;
  const swarm = useSwarm(useRouteId('conversationId'));
  const [shown, setShown] = useState(TURNS_PAGE);
  const agent = swarm.agents.find((each) => each.path === path);
  const turns = agent?.turns ?? [];
  const { ownerId, imported = false } = swarm.conversation ?? {};
  const readOnly = ownerId !== viewer.id || workspace.role === 'VIEWER';
  const missing =
    swarm.version > 0 ? <Notice bad>{t('swarm.unknown', { path })}</Notice> : <Loading />;

  return (
    <>
      <PageHeader title={path} actions={<AgentsButton swarm={swarm} />} />
      <Transcript latestId={turns.at(-1)?.id} growing={agent ? isAtWork(agent) : false}>
        {!agent && !swarm.error && <div className="py-8">{missing}</div>}
        {turns.length > shown && (
          <Button look="quiet" className="mt-2 w-full" onClick={() => setShown(shown + TURNS_PAGE)}>
            {t('turn.earlier')}
          </Button>
        )}
        {turns.slice(-shown).map(({ id }) => (
          <AgentTurn key={id} id={id} imported={imported} readOnly={readOnly} />
        ))}
        <UnreadMail swarm={swarm} recipient={path}>
          <h2 className="font-medium">{t('swarm.waiting')}</h2>
        </UnreadMail>
      </Transcript>
      <div className="column flex flex-col gap-1 pb-3 print:hidden">
        <ErrorNotice error={swarm.error} />
        <Notice>
          {t('swarm.noInput')}{' '}
          <Link to={paths.conversation(swarm.id)} className="text-ink underline">
            {t('swarm.back')}
          </Link>
        </Notice>
      </div>
    </>
  );
}

function AgentTurn({ id, ...turn }: { id: string; imported: boolean; readOnly: boolean }) {
  const query = useQuery(TurnDocument, { variables: { id }, ...FRESH });
  if (!query.data) return <Awaiting query={query} />;
  return <Turn run={query.data.run} behind={false} {...turn} />;
}

import { useQuery } from '@apollo/client/react';
import { Network } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, NavLink, useSearchParams } from 'react-router';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Dialog } from '../design/dialog.js';
import { Awaiting, Spinner } from '../design/states.js';
import { SwarmMailDocument, type SubAgentFragment } from '../generated/graphql.js';
import { StatusBadge } from '../runs/status-badge.js';
import { Usage } from '../runs/usage.js';
import { useSession } from '../shell/session.js';
import { Address } from './mail-rows.js';
import { isAtWork, ROOT, useRefetchAt, type Swarm } from './use-swarm.js';

const MAIL_PAGE = 50;
const MOST_MAIL = 500;
const PREVIEW_CHARS = 300;
const INDENT_REM = 0.875;

/** The button in a page's header, and the panel that it opens. That is in the URL: `?agents`. */
export function AgentsButton({ swarm }: { swarm: Swarm }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  if (swarm.agents.length === 0) return null;
  const open = search.has('agents');
  const toggle = () => setSearch(open ? '' : 'agents', { replace: true });
  return (
    <>
      <Button look="quiet" aria-label={t('swarm.show')} aria-expanded={open} onClick={toggle}>
        {swarm.agents.some(isAtWork) ? <Spinner /> : <Network />} {swarm.agents.length}
      </Button>
      {open && (
        <Dialog title={t('swarm.agents')} place="right" onClose={toggle}>
          <Tree swarm={swarm} />
          <h3 className="mt-5 mb-2 font-medium">{t('swarm.mail')}</h3>
          <MailLog swarm={swarm} />
        </Dialog>
      )}
    </>
  );
}

/** On a phone the panel covers the page, so it does not follow a link. */
function useTranscriptLink(conversationId: string) {
  const { paths } = useSession();
  const search = matchMedia('(width >= 80rem)').matches ? '?agents' : '';
  return (path: string) =>
    (path === ROOT ? paths.conversation(conversationId) : paths.agent(conversationId, path)) +
    search;
}

const ROW = 'flex flex-col rounded-lg px-2 py-1.5 hover:bg-tint aria-[current]:bg-tint';

function Tree({ swarm: { id, agents } }: { swarm: Swarm }) {
  const { t } = useTranslation();
  const linkTo = useTranscriptLink(id);
  return (
    <ul aria-label={t('swarm.agents')} className="-mx-2">
      <li>
        <NavLink end to={linkTo(ROOT)} className={ROW}>
          <code className="font-semibold">{ROOT}</code>
        </NavLink>
      </li>
      {agents.map((agent) => (
        <Agent key={agent.path} agent={agent} to={linkTo(agent.path)} />
      ))}
    </ul>
  );
}

const Agent = memo(function Agent({ agent, to }: { agent: SubAgentFragment; to: string }) {
  const { t } = useTranslation();
  const { path, turns, usage, evicted, unreadMail, pendingApprovals } = agent;
  const names = path.split('/').slice(2);
  return (
    <li
      aria-level={names.length + 1}
      className="border-l pl-1"
      style={{ marginLeft: `${names.length * INDENT_REM}rem` }}
    >
      <NavLink end to={to} title={path} className={ROW}>
        <span className="flex items-center justify-between gap-2">
          <code className="truncate font-semibold">
            <span className="sr-only">{path.slice(0, path.lastIndexOf('/') + 1)}</span>
            {names.at(-1)}
          </code>
          <StatusBadge status={turns.at(-1)?.status ?? 'QUEUED'} />
        </span>
        <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <Usage usage={usage} />
          {pendingApprovals.length > 0 && <Badge tone="accent">{t('progress.APPROVAL')}</Badge>}
          {unreadMail > 0 && <Badge>{t('swarm.unread', { count: unreadMail })}</Badge>}
          {evicted && <Badge>{t('swarm.evicted')}</Badge>}
        </span>
      </NavLink>
    </li>
  );
});

function MailLog({ swarm: { id, version } }: { swarm: Swarm }) {
  const { t } = useTranslation();
  const linkTo = useTranscriptLink(id);
  const [first, setFirst] = useState(MAIL_PAGE);
  const query = useQuery(SwarmMailDocument, { variables: { id, first }, fetchPolicy: 'no-cache' });
  useRefetchAt(version, query);
  const conversation = (query.data ?? query.previousData)?.conversation;
  if (!conversation) return <Awaiting query={query} />;

  const { unreadMail, mail } = conversation;
  const all = [...unreadMail.toReversed(), ...mail.items];
  if (all.length === 0) return <p className="text-muted">{t('swarm.noMail')}</p>;
  return (
    <>
      <ol aria-label={t('swarm.mail')} className="flex flex-col gap-2">
        {all.map((envelope, index) => (
          <li key={index}>
            <Link
              to={linkTo(envelope.recipient)}
              className="card flex flex-col items-start gap-1 p-2.5 text-muted *:max-w-full hover:bg-tint"
            >
              <Address envelope={envelope} />
              <span className="line-clamp-2">{envelope.payload.slice(0, PREVIEW_CHARS)}</span>
              {index < unreadMail.length && <Badge>{t('swarm.notRead')}</Badge>}
            </Link>
          </li>
        ))}
      </ol>
      {mail.next && first < MOST_MAIL && (
        <Button look="quiet" className="mt-2 w-full" onClick={() => setFirst(first + MAIL_PAGE)}>
          {t('common.more')}
        </Button>
      )}
    </>
  );
}

import { useQuery } from '@apollo/client/react';
import {
  Activity,
  BookOpen,
  Library,
  NotebookPen,
  Search,
  Server,
  Settings,
  ShieldCheck,
  SquarePen,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { Badge } from '../design/badge.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { ApprovalCountDocument, ConversationsDocument } from '../generated/graphql.js';
import { SharedList } from '../sharing/shared-list.js';
import { useSession } from './session.js';
import { WorkspaceMenu } from './workspace-menu.js';

/** Runs that are not on screen can come to need an approval too. */
export const APPROVAL_POLL = { pollInterval: 10_000, skipPollAttempt: () => document.hidden };

export function Sidebar({ onNavigate }: { onNavigate?: () => void }) {
  const { t } = useTranslation();
  const { viewer, workspace, paths } = useSession();
  const asks = workspace.role !== 'VIEWER';
  return (
    <nav
      aria-label={t('shell.navigation')}
      className="flex h-full flex-col gap-0.5 px-2 pb-2"
      onClick={(event) => (event.target as Element).closest('a') && onNavigate?.()}
    >
      <WorkspaceMenu />
      <Item to={paths.home} end>
        {asks ? <SquarePen /> : <BookOpen />} {t(asks ? 'home.title' : 'sharing.overview')}
      </Item>
      <Item to={paths.search}>
        <Search /> {t('search.title')}
      </Item>
      <Item to={paths.library}>
        <Library /> {t('library.title')}
      </Item>
      <Item to={paths.memory}>
        <NotebookPen /> {t('memory.title')}
      </Item>
      {asks && (
        <Item to={paths.approvals}>
          <ShieldCheck /> <span className="flex-1">{t('approvals.title')}</span> <ApprovalCount />
        </Item>
      )}
      {asks && (
        <Item to={paths.runs}>
          <Activity /> {t('runs.title')}
        </Item>
      )}
      <SharedList />
      <h2 className="mt-5 px-2.5 text-xs font-medium text-muted">
        {t(asks ? 'shell.conversations' : 'sharing.own')}
      </h2>
      <div className="-mx-1 min-h-0 flex-1 overflow-y-auto p-1">
        <Conversations />
      </div>
      <Item to={paths.admin}>
        <Users /> {t(workspace.role === 'ADMIN' ? 'admin.workspace' : 'admin.team')}
      </Item>
      {viewer.instanceAdmin && (
        <Item to={paths.instance}>
          <Server /> {t('admin.instance')}
        </Item>
      )}
      <Item to={paths.settings}>
        <Settings /> {t('settings.title')}
      </Item>
    </nav>
  );
}

function Item(props: { to: string; end?: boolean; children: ReactNode }) {
  return <NavLink className="nav-item" {...props} />;
}

function ApprovalCount() {
  const variables = { workspaceId: useSession().workspace.id };
  const page = useQuery(ApprovalCountDocument, { variables, ...APPROVAL_POLL }).data?.approvals;
  if (!page?.items.length) return null;
  return <Badge tone="accent">{`${page.items.length}${page.next ? '+' : ''}`}</Badge>;
}

function Conversations() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const query = useQuery(ConversationsDocument, { variables: { workspaceId: workspace.id } });
  if (!query.data) return <Awaiting query={query} />;
  const { items, next } = query.data.conversations;
  if (items.length === 0) return <p className="px-2.5 text-muted">{t('shell.noConversations')}</p>;
  return (
    <>
      <ul className="flex flex-col gap-0.5">
        {items.map(({ id, title }) => (
          <li key={id}>
            <Item to={paths.conversation(id)}>
              <span className="truncate">{title}</span>
            </Item>
          </li>
        ))}
      </ul>
      <LoadMore next={next} query={query} />
    </>
  );
}

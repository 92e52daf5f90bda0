import { useQuery } from '@apollo/client/react';
import { ShieldCheck } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { FRESH } from '../api/client.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { ApprovalsDocument, ConversationTitleDocument } from '../generated/graphql.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { APPROVAL_POLL } from '../shell/sidebar.js';
import { ApprovalGroup } from './approval-group.js';

export default function ApprovalsPage() {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const variables = { workspaceId: workspace.id };
  const query = useQuery(ApprovalsDocument, { variables, ...FRESH, ...APPROVAL_POLL });
  const page = query.data?.approvals;
  const pending = page?.items.filter(({ status }) => status === 'PENDING') ?? [];
  const groups = new Map(pending.map((approval) => [approval.conversationId, approval]));

  return (
    <Page title={t('approvals.title')}>
      {!page && <Awaiting query={query} />}
      {page && !page.next && pending.length === 0 && (
        <Empty icon={ShieldCheck} title={t('approvals.emptyTitle')}>
          {t('approvals.emptyAbout')}
        </Empty>
      )}
      {[...groups].map(([id, { personId, person }]) => (
        <ApprovalGroup
          key={id}
          heading={
            personId === viewer.id ? (
              <ConversationLink id={id} />
            ) : (
              t('approvals.forPerson', { person })
            )
          }
          approvals={pending.filter(({ conversationId }) => conversationId === id)}
        />
      ))}
      <LoadMore next={page?.next} query={query} />
    </Page>
  );
}

function ConversationLink({ id }: { id: string }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { data } = useQuery(ConversationTitleDocument, { variables: { id } });
  return (
    <Link to={paths.conversation(id)} className="truncate underline underline-offset-2">
      {data?.conversation.title ?? t('turn.conversation')}
    </Link>
  );
}

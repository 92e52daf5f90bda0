import { useQuery } from '@apollo/client/react';
import { Lightbulb } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { FRESH } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { ErrorNotice } from '../design/notice.js';
import { LoadMore } from '../design/states.js';
import {
  AcceptMemoryProposalDocument,
  DismissMemoryProposalDocument,
  MemoryProposalsDocument,
  type MemoryProposalFragment,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { change } from './change.js';
import { EntryForm } from './entry-form.js';
import { EntryView } from './entry-view.js';

/** What agents have proposed to this person, in one conversation or in all. */
export function Proposals({ conversationId }: { conversationId?: string }) {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id, conversationId };
  const query = useQuery(MemoryProposalsDocument, { variables, ...FRESH });
  const page = query.data?.memoryProposals;
  if (!page?.items.length) return null;
  return (
    <section
      aria-label={t('memory.proposed')}
      className="card divide-y not-first:mt-4 *:px-4 *:py-3"
    >
      <header>
        <h2 className="flex items-center gap-2 font-medium">
          <Lightbulb className="text-accent-ink" /> {t('memory.proposed')}
        </h2>
        <p className="text-xs text-muted">{t('memory.proposedAbout')}</p>
      </header>
      {page.items.map((proposal) => (
        <Proposal key={proposal.id} proposal={proposal} linked={!conversationId} />
      ))}
      <LoadMore next={page.next} query={query} />
    </section>
  );
}

function Proposal({ proposal, linked }: { proposal: MemoryProposalFragment; linked: boolean }) {
  const { t } = useTranslation();
  const { viewer, paths } = useSession();
  const { id } = proposal;
  const decide = useAction((accept: boolean) =>
    accept
      ? change(AcceptMemoryProposalDocument, { id })
      : change(DismissMemoryProposalDocument, { id }),
  );
  return (
    <div className="flex flex-col gap-3">
      <EntryView entry={proposal} />
      <ErrorNotice error={decide.error} />
      <div className="flex flex-wrap gap-2">
        <Button look="primary" disabled={decide.busy} onClick={() => decide.run(true)}>
          {t('memory.accept')}
        </Button>
        <DialogButton label={t('memory.editFirst')}>
          {(close) => (
            <EntryForm
              initial={{ ...proposal, ownerId: viewer.id }}
              submitLabel={t('memory.accept')}
              onSubmit={(patch) => change(AcceptMemoryProposalDocument, { id, patch }).then(close)}
            />
          )}
        </DialogButton>
        <Button look="quiet" disabled={decide.busy} onClick={() => decide.run(false)}>
          {t('memory.dismiss')}
        </Button>
        {linked && (
          <Button asChild look="quiet">
            <Link to={paths.conversation(proposal.conversationId)}>{t('turn.conversation')}</Link>
          </Button>
        )}
      </div>
    </div>
  );
}

import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import { FRESH } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice } from '../design/notice.js';
import { Awaiting } from '../design/states.js';
import {
  DeleteMemoryDocument,
  MemoryEntryDocument,
  PinMemoryDocument,
  RestoreMemoryDocument,
  UpdateMemoryDocument,
  type MemoryEntryFragment,
} from '../generated/graphql.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { change } from './change.js';
import { EntryEditor } from './entry-editor.js';
import { EntryView } from './entry-view.js';
import { History } from './history.js';

export default function EntryPage() {
  const { t } = useTranslation();
  const { paths } = useSession();
  const id = useParams().entryId ?? '';
  const query = useQuery(MemoryEntryDocument, { variables: { id }, ...FRESH });
  const back = (
    <Button asChild look="quiet">
      <Link to={paths.memory}>{t('memory.all')}</Link>
    </Button>
  );
  return (
    <Page title={t('memory.entry')} actions={back}>
      {query.data ? <Entry key={id} entry={query.data.memoryEntry} /> : <Awaiting query={query} />}
    </Page>
  );
}

function Entry({ entry }: { entry: MemoryEntryFragment }) {
  const { t } = useTranslation();
  const { role } = useSession().workspace;
  const [editing, setEditing] = useState(false);
  const act = useAction((work: () => Promise<unknown>) => work());
  const { pinned, deleted, done } = entry;
  const target = { id: entry.id, expected: entry.revision };
  const mayChange = role === 'ADMIN' || (role === 'MEMBER' && !pinned);
  const button = (label: string, work: () => Promise<unknown>) => (
    <Button disabled={act.busy} onClick={() => act.run(work)}>
      {label}
    </Button>
  );

  return (
    <>
      <section aria-label={t('memory.entry')} className="card flex flex-col gap-4 p-4">
        {editing ? (
          <EntryEditor entry={entry} onDone={() => setEditing(false)} />
        ) : (
          <EntryView entry={entry} />
        )}
        {pinned && <p className="text-xs text-muted">{t('memory.pinnedAbout')}</p>}
        <ErrorNotice error={act.error} />
        {mayChange && (
          <div className="flex flex-wrap gap-2">
            {(editing || !deleted) && (
              <Button look={editing ? 'quiet' : 'plain'} onClick={() => setEditing(!editing)}>
                {t(editing ? 'memory.cancel' : 'memory.edit')}
              </Button>
            )}
            {deleted && button(t('memory.restore'), () => change(RestoreMemoryDocument, target))}
            {!editing && !deleted && (
              <>
                {entry.kind === 'FOLLOW_UP' &&
                  button(t(done ? 'memory.reopen' : 'memory.markDone'), () =>
                    change(UpdateMemoryDocument, { ...target, patch: { done: !done } }),
                  )}
                {role === 'ADMIN' &&
                  button(t(pinned ? 'memory.unpin' : 'memory.pin'), () =>
                    change(PinMemoryDocument, { ...target, pinned: !pinned }),
                  )}
                {button(t('memory.delete'), () => change(DeleteMemoryDocument, target))}
              </>
            )}
          </div>
        )}
      </section>
      {role !== 'VIEWER' && <History entry={entry} mayRestore={mayChange} />}
    </>
  );
}

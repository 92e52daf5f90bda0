import { useQuery } from '@apollo/client/react';
import { Download, GitBranch } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH, mutate, refresh } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Dialog } from '../design/dialog.js';
import {
  DiscardWorktreesDocument,
  WorktreesDocument,
  type WorktreeFragment,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

const POLL_MS = 4000;
const LISTED = 200;
const CHANGE_TONES = { ADDED: 'good', CHANGED: 'accent', DELETED: 'bad' } as const;

/** A conversation's branch, once it has one. It opens to the changed files and their patch. */
export function ChangesButton({ id, working }: { id: string; working: boolean }) {
  const { t } = useTranslation();
  const { viewer } = useSession();
  const [open, setOpen] = useState(false);
  const pollInterval = working ? POLL_MS : 0;
  const { data } = useQuery(WorktreesDocument, { variables: { id }, pollInterval, ...FRESH });
  useEffect(() => (working ? () => refresh('Worktrees') : undefined), [working]);

  const worktrees = data?.conversation.worktrees ?? [];
  const [first] = worktrees;
  if (!first) return null;
  const count = worktrees.reduce((sum, { files }) => sum + files.length, 0);
  return (
    <>
      <Button look="quiet" onClick={() => setOpen(true)}>
        <GitBranch />
        <span className="font-mono text-xs max-sm:sr-only">{first.branch}</span>
        <Badge tone="accent">{t('changes.files', { count })}</Badge>
      </Button>
      {open && (
        <Dialog title={t('changes.title')} onClose={() => setOpen(false)}>
          <div className="flex flex-col gap-5">
            {worktrees.map((worktree) => (
              <Changes key={worktree.patchUrl} {...worktree} />
            ))}
            <div className="flex flex-col gap-2 text-muted">
              {t('changes.about')}
              <Code>git apply FILE.patch</Code>
            </div>
            {data?.conversation.ownerId === viewer.id && !working && (
              <div>
                <ConfirmButton
                  label={t('changes.discard')}
                  about={t('changes.discardAbout')}
                  look="plain"
                  onConfirm={() =>
                    mutate(DiscardWorktreesDocument, { id }).then(() => setOpen(false))
                  }
                />
              </div>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}

function Changes({ folderName, branch, commits, files, patchUrl }: WorktreeFragment) {
  const { t } = useTranslation();
  return (
    <section aria-label={folderName} className="flex flex-col gap-3">
      <div>
        <h3 className="font-semibold">{folderName}</h3>
        <p className="text-xs text-muted">
          <code>{branch}</code> · {t('changes.commits', { count: commits })}
        </p>
      </div>
      <ul className="flex flex-col gap-1.5">
        {files.slice(0, LISTED).map(({ path, change, withheld }) => (
          <li key={path} className="flex items-baseline gap-2">
            <Badge tone={CHANGE_TONES[change]}>{t(`changes.kinds.${change}`)}</Badge>
            <code className="text-xs wrap-anywhere">{path}</code>
            {withheld && <span className="text-xs text-bad">{t('changes.withheld')}</span>}
          </li>
        ))}
        {files.length > LISTED && (
          <li className="text-muted">{t('changes.more', { count: files.length - LISTED })}</li>
        )}
      </ul>
      {files.some(({ withheld }) => !withheld) ? (
        <Button asChild look="primary" className="self-start">
          <a href={patchUrl} download>
            <Download /> {t('changes.download')}
          </a>
        </Button>
      ) : (
        <p className="text-muted">{t('changes.none')}</p>
      )}
    </section>
  );
}

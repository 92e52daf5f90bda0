import { Check, ChevronsUpDown, LogOut, Plus } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useSignOut } from '../account/use-sign-out.js';
import { Dialog } from '../design/dialog.js';
import { ErrorNotice } from '../design/notice.js';
import { workspacePaths } from '../paths.js';
import { NewWorkspace } from './new-workspace.js';
import { useSession } from './session.js';

const ITEM =
  'flex h-8 cursor-pointer items-center gap-2 rounded-lg px-2 outline-none data-highlighted:bg-tint';

export function WorkspaceMenu() {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const [creating, setCreating] = useState(false);
  const signOut = useSignOut();

  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger className="mb-2 flex h-9 shrink-0 items-center gap-2 rounded-lg px-2 hover:bg-tint">
          <img src="/logo.svg" alt="" className="size-5" />
          <span className="flex-1 truncate text-left font-semibold">{workspace.name}</span>
          <ChevronsUpDown className="text-muted" />
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Content
            align="start"
            sideOffset={4}
            className="card z-30 max-h-[80vh] w-60 overflow-y-auto p-1 shadow-lg outline-none"
          >
            {viewer.workspaces.map(({ id, name }) => (
              <Menu.Item key={id} asChild className={ITEM}>
                <Link to={workspacePaths(id).home}>
                  <span className="flex-1 truncate">{name}</span>
                  {id === workspace.id && <Check className="text-accent-ink" />}
                </Link>
              </Menu.Item>
            ))}
            {viewer.instanceAdmin && (
              <Menu.Item className={ITEM} onSelect={() => setCreating(true)}>
                <Plus className="text-muted" /> {t('workspace.new')}
              </Menu.Item>
            )}
            <Menu.Separator className="my-1 border-t" />
            <Menu.Label className="truncate px-2 py-1 text-xs text-muted">
              {t('account.signedInAs', { name: viewer.username })}
            </Menu.Label>
            <Menu.Item className={ITEM} onSelect={() => signOut.run()}>
              <LogOut className="text-muted" /> {t('account.signOut')}
            </Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <ErrorNotice error={signOut.error} />
      {creating && (
        <Dialog title={t('workspace.new')} onClose={() => setCreating(false)}>
          <NewWorkspace onCreated={() => setCreating(false)} />
        </Dialog>
      )}
    </>
  );
}

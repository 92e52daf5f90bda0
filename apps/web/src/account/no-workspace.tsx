import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Button } from '../design/button.js';
import { ErrorNotice } from '../design/notice.js';
import type { SessionQuery } from '../generated/graphql.js';
import { LONE_SETTINGS } from '../paths.js';
import { NewWorkspace } from '../shell/new-workspace.js';
import { Entrance } from './entrance.js';
import { useSignOut } from './use-sign-out.js';

export function NoWorkspace({ username: name, instanceAdmin }: SessionQuery['viewer']) {
  const { t } = useTranslation();
  const signOut = useSignOut();
  return (
    <Entrance title={t('account.noWorkspace')} about={t('account.noWorkspaceAbout', { name })}>
      <div className="flex flex-col gap-3">
        {instanceAdmin && <NewWorkspace />}
        <Button asChild>
          <Link to={LONE_SETTINGS}>{t('settings.title')}</Link>
        </Button>
        <ErrorNotice error={signOut.error} />
        <Button onClick={() => signOut.run()}>{t('account.signOut')}</Button>
      </div>
    </Entrance>
  );
}

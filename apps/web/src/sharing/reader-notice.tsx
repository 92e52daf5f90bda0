import { GitFork } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Button } from '../design/button.js';
import { Notice } from '../design/notice.js';
import { useSession } from '../shell/session.js';

/** Stands in for the composer. A fork starts from a step, so it is made in the trace. */
export function ReaderNotice({ owner, latestRunId }: { owner?: string; latestRunId?: string }) {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const fork = workspace.role !== 'VIEWER' && latestRunId && (
    <Button asChild>
      <Link to={paths.trace(latestRunId)}>
        <GitFork /> {t('sharing.fork')}
      </Link>
    </Button>
  );
  return (
    <Notice action={fork}>{owner ? t('sharing.readOnly', { owner }) : t('sharing.viewer')}</Notice>
  );
}

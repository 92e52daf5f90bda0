import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import { ApprovalGroup } from '../approvals/approval-group.js';
import { cancelRun } from '../composer/send.js';
import { Button } from '../design/button.js';
import { ErrorNotice } from '../design/notice.js';
import { Spinner } from '../design/states.js';
import { UnreadMail } from './unread-mail.js';
import { isAtWork, ROOT, type Swarm } from './use-swarm.js';

/** What agents have brought since their roots ended. A root at work shows its own agents' calls. */
export function AfterAnswer(props: { swarm: Swarm; activeId?: string; readOnly: boolean }) {
  const { t } = useTranslation();
  const { swarm, activeId } = props;
  const approvals = swarm.agents
    .filter(({ rootId }) => rootId !== activeId)
    .flatMap(({ pendingApprovals }) => pendingApprovals);
  return (
    <div className="print:hidden">
      {!activeId && (
        <UnreadMail swarm={swarm} recipient={ROOT}>
          <div>
            <h2 className="font-medium">{t('swarm.idle')}</h2>
            <p className="text-xs text-muted">{t('swarm.idleAbout')}</p>
          </div>
        </UnreadMail>
      )}
      {!props.readOnly && <ApprovalGroup approvals={approvals} />}
    </div>
  );
}

/** Stop on the latest turn also reaches the agents of earlier ones. */
export function StillAtWork({ swarm, latestId }: { swarm: Swarm; latestId: string }) {
  const { t } = useTranslation();
  const stop = useAction(cancelRun);
  const count = swarm.agents.filter(isAtWork).length;
  if (count === 0) return null;
  return (
    <>
      <ErrorNotice error={stop.error} />
      <div className="flex items-center gap-2 rounded-lg bg-tint py-1 pr-1 pl-3 text-muted">
        <Spinner />
        <span role="status" className="flex-1">
          {t('swarm.atWork', { count })}
        </span>
        <Button className="text-ink" disabled={stop.busy} onClick={() => stop.run(latestId)}>
          {t('swarm.stop')}
        </Button>
      </div>
    </>
  );
}

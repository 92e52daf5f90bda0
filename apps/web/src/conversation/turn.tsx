import { Activity, RotateCw } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Allowances } from '../approvals/allowances.js';
import { ApprovalGroup } from '../approvals/approval-group.js';
import { cancelRun } from '../composer/send.js';
import { Button } from '../design/button.js';
import { CopyButton } from '../design/copy-button.js';
import { ErrorNotice } from '../design/notice.js';
import { RetryRunDocument, type TurnFragment } from '../generated/graphql.js';
import { downloadAnswer, ExportMenu, type Format } from '../reports/export-menu.js';
import { PlanReview } from '../research/plan-review.js';
import { isFinished } from '../runs/run-state.js';
import { RunView } from '../runs/run-view.js';
import { UnreadSteering } from '../runs/steering.js';
import { Usage } from '../runs/usage.js';
import { useLiveRun } from '../runs/use-live-run.js';
import { useSession } from '../shell/session.js';
import { SourcesButton } from '../sources/sources-button.js';

interface Props {
  run: TurnFragment;
  /** Queued behind another run. */
  behind: boolean;
  /** Its run stands as it was exported, also if unfinished. */
  imported: boolean;
  readOnly: boolean;
  /** Only the latest turn can be retried. */
  onRetried?: (run: TurnFragment) => void;
}

export const Turn = memo(function Turn({ run, behind, imported, readOnly, onRetried }: Props) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const open = !imported && !isFinished(run.status);
  const { state, error } = useLiveRun(run.id, open);
  const retry = useAction(async () => {
    const { retryRun } = await mutate(RetryRunDocument, { id: run.id });
    onRetried?.(retryRun);
  });
  const withdraw = useAction(cancelRun);
  const download = useAction((format: Format) => downloadAnswer(run.id, format));
  const review = open && !readOnly ? run.research?.review : undefined;

  return (
    <article aria-busy={open} className="flex flex-col gap-4 pt-8 pb-5 not-last-of-type:border-b">
      <RunView run={run} state={state} stored={!open} behind={behind} reviewing={Boolean(review)}>
        {review && <PlanReview runId={run.id} review={review} planNote={run.research?.planNote} />}
        {open && !readOnly && <ApprovalGroup approvals={run.pendingApprovals} />}
        {open && !readOnly && <Allowances runId={run.id} tools={run.allowedTools} />}
        <UnreadSteering run={run} />
        <ErrorNotice error={error ?? retry.error ?? withdraw.error ?? download.error} />
        <footer className="flex flex-wrap items-center justify-between gap-x-4 print:hidden">
          <div className="-ml-2 flex flex-wrap items-center [&>:is(a,button)]:px-2">
            {!open && run.answer && <CopyButton text={run.answer} />}
            {onRetried && !readOnly && !open && run.status !== 'COMPLETED' && (
              <Button look="quiet" disabled={retry.busy} onClick={() => retry.run()}>
                <RotateCw /> {t('turn.retry')}
              </Button>
            )}
            <SourcesButton />
            {!open && run.answer && <ExportMenu onDownload={download.run} />}
            {behind && !readOnly ? (
              <Button look="quiet" disabled={withdraw.busy} onClick={() => withdraw.run(run.id)}>
                {t('turn.withdraw')}
              </Button>
            ) : (
              <Button asChild look="quiet">
                <Link to={paths.trace(run.id)}>
                  <Activity /> {t('trace.title')}
                </Link>
              </Button>
            )}
          </div>
          {!open && <Usage usage={run.usage} />}
        </footer>
      </RunView>
    </article>
  );
});

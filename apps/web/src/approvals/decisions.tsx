import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { Checkbox, Field } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import {
  DecideApprovalDocument,
  SettleOutcomeDocument,
  type ApprovalFragment,
  type Outcome,
} from '../generated/graphql.js';

const OUTCOMES: Outcome[] = ['HAPPENED', 'RUN_AGAIN', 'GIVE_UP'];

export function CallDecision({ approval }: { approval: ApprovalFragment }) {
  const { id, tool, mayApprove, mayAllowForRun } = approval;
  const { t } = useTranslation();
  const [allowForRun, setAllowForRun] = useState(false);
  const [denying, setDenying] = useState(false);
  const [reason, setReason] = useState('');
  const decide = useAction(async (approve: boolean) => {
    const terms = approve ? { allowForRun } : { reason: reason.trim() || undefined };
    await mutate(DecideApprovalDocument, { id, approve, ...terms });
    refresh('ApprovalCount');
  });

  return (
    <>
      <ErrorNotice error={decide.error} />
      {denying ? (
        <form
          className="flex flex-col gap-3"
          onSubmit={(event) => {
            event.preventDefault();
            decide.run(false);
          }}
        >
          <Field
            label={t('approvals.reason')}
            hint={t('approvals.reasonHint')}
            autoFocus
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
          <div className="flex gap-2">
            <Button type="submit" look="primary" disabled={decide.busy}>
              {t('approvals.deny')}
            </Button>
            <Button onClick={() => setDenying(false)}>{t('common.back')}</Button>
          </div>
        </form>
      ) : (
        <div className="flex flex-wrap items-center gap-2">
          {mayApprove && (
            <Button look="primary" disabled={decide.busy} onClick={() => decide.run(true)}>
              {t('approvals.approve')}
            </Button>
          )}
          <Button className="mr-2" disabled={decide.busy} onClick={() => setDenying(true)}>
            {t('approvals.deny')}
          </Button>
          {mayAllowForRun && (
            <Checkbox
              label={t('approvals.allowForRun', { tool })}
              checked={allowForRun}
              onChange={(event) => setAllowForRun(event.target.checked)}
            />
          )}
        </div>
      )}
    </>
  );
}

export function OutcomeDecision({ approval: { id, mayApprove } }: { approval: ApprovalFragment }) {
  const { t } = useTranslation();
  const settle = useAction(async (outcome: Outcome) => {
    await mutate(SettleOutcomeDocument, { id, outcome });
    refresh('ApprovalCount');
  });
  return (
    <>
      <ErrorNotice error={settle.error} />
      <div className="flex flex-wrap gap-2">
        {OUTCOMES.filter((outcome) => mayApprove || outcome !== 'RUN_AGAIN').map((outcome) => (
          <Button key={outcome} disabled={settle.busy} onClick={() => settle.run(outcome)}>
            {t(`approvals.outcome.${outcome}`)}
          </Button>
        ))}
      </div>
    </>
  );
}

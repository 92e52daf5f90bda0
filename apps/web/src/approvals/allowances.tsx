import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { FRESH, mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { AllowancesDocument, RevokeAllowanceDocument } from '../generated/graphql.js';
import { isFinished, roundsOf, type RunState } from '../runs/run-state.js';

/** The tools that may run without asking, in each unfinished run of a tree that has ever asked. */
export function Allowances({ state }: { state: RunState }) {
  return Object.entries(state.agents)
    .filter(([, agent]) => !isFinished(agent.status))
    .filter(([, agent]) => roundsOf(agent).some(({ calls }) => calls.some((call) => call.approval)))
    .map(([runId]) => <RunAllowances key={runId} runId={runId} />);
}

function RunAllowances({ runId }: { runId: string }) {
  const { t } = useTranslation();
  const { data } = useQuery(AllowancesDocument, { variables: { id: runId }, ...FRESH });
  const revoke = useAction((tool: string) => mutate(RevokeAllowanceDocument, { runId, tool }));
  return (
    <>
      {data?.run.allowedTools.map((tool) => (
        <Notice
          key={tool}
          action={
            <Button disabled={revoke.busy} onClick={() => revoke.run(tool)}>
              {t('approvals.takeBack')}
            </Button>
          }
        >
          {t('approvals.allowed', { tool })}
        </Notice>
      ))}
      <ErrorNotice error={revoke.error} />
    </>
  );
}

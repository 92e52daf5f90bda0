import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { RevokeAllowanceDocument } from '../generated/graphql.js';

/** The tools that a root run and its tasks may use without asking. */
export function Allowances({ runId, tools }: { runId: string; tools: string[] }) {
  const { t } = useTranslation();
  const revoke = useAction((tool: string) => mutate(RevokeAllowanceDocument, { runId, tool }));
  return (
    <>
      {tools.map((tool) => (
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

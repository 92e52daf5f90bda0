import { useTranslation } from 'react-i18next';
import { Json } from '../design/code.js';
import { Notice } from '../design/notice.js';
import type { ApprovalFragment } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { agentName } from '../runs/agent-name.js';
import { CallDecision, OutcomeDecision } from './decisions.js';
import { Preview } from './preview.js';
import { RiskBadge } from './risk-badge.js';

export function ApprovalCard({ approval }: { approval: ApprovalFragment }) {
  const { t } = useTranslation();
  const { tool, risk, agent, preview, profile, statedReason, approvers } = approval;
  const asker = profile ? `${agentName(agent)} (${profile})` : agentName(agent);
  const unknown = approval.kind === 'UNKNOWN_OUTCOME';
  return (
    <div role="group" aria-label={tool ?? undefined} className="flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <code className="font-semibold">{tool}</code>
        <RiskBadge risk={risk} />
        <span className="text-xs text-muted sm:ml-auto">
          {t('approvals.asked', { agent: asker, time: formatTime(approval.expiresAt) })}
        </span>
      </div>
      {unknown && <p>{t('approvals.unknown')}</p>}
      {statedReason && (
        <figure>
          <figcaption className="mb-1 text-xs text-muted">{t('approvals.statedReason')}</figcaption>
          <blockquote className="max-h-28 overflow-y-auto border-l-2 pl-3 whitespace-pre-wrap">
            {statedReason}
          </blockquote>
        </figure>
      )}
      {preview && <Preview text={preview} />}
      {/* Beside a preview they get less room, so that the whole card fits on a screen. */}
      <figure className={preview ? '[&>pre]:max-h-28' : undefined}>
        <figcaption className="mb-1 text-xs text-muted">{t('approvals.arguments')}</figcaption>
        <Json value={approval.arguments} />
      </figure>
      {!approval.mayApprove && (
        <Notice>
          {approvers.length > 0
            ? t(unknown ? 'approvals.againNeeds' : 'approvals.waitsFor', { names: approvers })
            : t('approvals.noApprover')}
        </Notice>
      )}
      {unknown ? <OutcomeDecision approval={approval} /> : <CallDecision approval={approval} />}
    </div>
  );
}

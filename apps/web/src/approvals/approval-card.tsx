import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Json } from '../design/code.js';
import type { ApprovalFragment } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { agentName } from '../runs/agent-name.js';
import { CallDecision, OutcomeDecision } from './decisions.js';
import { Preview } from './preview.js';

const RISK_TONES = {
  READ: 'neutral',
  WRITE: 'accent',
  EXTERNAL: 'bad',
  DESTRUCTIVE: 'bad',
} as const;

export function ApprovalCard({ approval }: { approval: ApprovalFragment }) {
  const { t } = useTranslation();
  const { tool, risk, agent, preview } = approval;
  const unknown = approval.kind === 'UNKNOWN_OUTCOME';
  return (
    <div role="group" aria-label={tool ?? undefined} className="flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <code className="font-semibold">{tool}</code>
        <Badge tone={RISK_TONES[risk]}>{t(`approvals.risk.${risk}`)}</Badge>
        <span className="text-xs text-muted sm:ml-auto">
          {t('approvals.asked', { agent: agentName(agent), time: formatTime(approval.expiresAt) })}
        </span>
      </div>
      {unknown && <p>{t('approvals.unknown')}</p>}
      {preview && <Preview text={preview} />}
      {/* Beside a preview they get less room, so that the whole card fits on a screen. */}
      <figure className={preview ? '[&>pre]:max-h-28' : undefined}>
        <figcaption className="mb-1 text-xs text-muted">{t('approvals.arguments')}</figcaption>
        <Json value={approval.arguments} />
      </figure>
      {unknown ? <OutcomeDecision id={approval.id} /> : <CallDecision approval={approval} />}
    </div>
  );
}

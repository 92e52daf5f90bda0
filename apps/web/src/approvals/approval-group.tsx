import { ShieldAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ApprovalFragment } from '../generated/graphql.js';
import { ApprovalCard } from './approval-card.js';

/** Calls that wait together, each with a decision of its own. */
export const ApprovalGroup = memo(function ApprovalGroup(props: {
  approvals: ApprovalFragment[];
  heading?: ReactNode;
}) {
  const { t } = useTranslation();
  const pending = props.approvals.filter(({ status }) => status === 'PENDING');
  if (pending.length === 0) return null;
  const waiting = pending.some(({ mayApprove }) => mayApprove) ? 'waiting' : 'waitingForOthers';
  return (
    <section className="card divide-y overflow-hidden border-accent">
      <h3 className="flex items-center gap-2 bg-accent-soft px-4 py-2.5 font-medium text-accent-ink">
        <ShieldAlert /> {props.heading ?? t(`approvals.${waiting}`, { count: pending.length })}
      </h3>
      {pending.map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} />
      ))}
    </section>
  );
});

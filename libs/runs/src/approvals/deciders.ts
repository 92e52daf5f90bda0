import type { Policy } from '@waggle/access';
import type { Decision, EventOf } from '@waggle/contracts';

export type Question = Pick<EventOf<'approval.requested'>, 'risk' | 'names' | 'warrant'> & {
  personId: string;
};

/** By today's rules, which may differ from those under which the question was asked. */
export function mayApprove(policy: Policy, deciderId: string, question: Question): boolean {
  const { personId, risk, names, warrant } = question;
  const pack = policy.authority(personId, warrant.grants).rule(names).by?.pack;
  return policy.mayApprove(deciderId, { personId, risk, pack });
}

/** Only where the person could approve each call themselves, and never above `write`. */
export function mayAllowForRun(policy: Policy, deciderId: string, question: Question): boolean {
  const isOwn = deciderId === question.personId;
  return isOwn && question.risk === 'write' && mayApprove(policy, deciderId, question);
}

/** The run's person can also give any answer that makes nothing run. */
export function mayDecide(
  policy: Policy,
  deciderId: string,
  question: Question,
  decision: Decision,
): boolean {
  const makesItRun = decision === 'APPROVED' || decision === 'RUN_AGAIN';
  return (
    (!makesItRun && deciderId === question.personId) || mayApprove(policy, deciderId, question)
  );
}

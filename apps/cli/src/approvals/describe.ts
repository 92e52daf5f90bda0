import type { PrintedApprovalFragment as Approval } from '../generated/graphql.js';
import { inWords, oneLine, quoted, revealed } from '../terminal/text.js';

function whoDecides({ approvers }: Approval): string {
  return approvers.length > 0
    ? `Only ${new Intl.ListFormat('en', { type: 'disjunction' }).format(approvers)} can let it run.`
    : 'Nobody can let it run yet. Ask an admin to add another admin, or an approver for its pack.';
}

/** Everything that a decision binds to, unabridged. */
export function describeApproval(approval: Approval): string {
  const { kind, agent, tool, risk, preview, profile, statedReason } = approval;
  const asker = profile ? `${agent} (${profile})` : agent;
  const call = oneLine(`${tool} (risk: ${inWords(risk)}), asked by agent ${asker}`);
  const lines = [
    kind === 'CALL'
      ? `Approval needed: ${call}`
      : `Outcome unknown: ${call}, was cut off and may have taken effect`,
    ...(statedReason ? ['The reason that the agent gives:', quoted(statedReason)] : []),
    'Arguments:',
    quoted(JSON.stringify(approval.arguments ?? null, null, 2)),
    ...(preview ? ['Preview:', quoted(preview)] : []),
    ...(approval.mayApprove ? [] : [whoDecides(approval)]),
  ];
  return revealed(lines.join('\n'));
}

export function describeOpenApproval(approval: Approval): string {
  return `${describeApproval(approval)}\n${howToDecide(approval)}`;
}

export function howToDecide({ id, kind, tool, expiresAt, mayApprove }: Approval): string {
  const commands =
    kind === 'CALL'
      ? [...(mayApprove ? [`approve ${id}`] : []), `deny ${id} --reason "..."`]
      : [`settle ${id} happened|${mayApprove ? 'run-again|' : ''}give-up`];
  return [
    mayApprove
      ? `Decide on ${tool} before ${expiresAt}, in the web interface or with:`
      : `${tool} waits for an approver until ${expiresAt}. You can end the wait with:`,
    ...commands.map((command) => `  waggle approvals ${command}`),
  ].join('\n');
}

import type { PrintedApprovalFragment as Approval } from '../generated/graphql.js';
import { inWords, oneLine, quoted, revealed } from '../terminal/text.js';

/** Everything that a decision binds to, unabridged. */
export function describeApproval(approval: Approval): string {
  const { kind, agent, tool, risk, preview } = approval;
  const call = oneLine(`${tool} (risk: ${inWords(risk)}), asked by agent ${agent}`);
  const lines = [
    kind === 'CALL'
      ? `Approval needed: ${call}`
      : `Outcome unknown: ${call}, was cut off and may have taken effect`,
    'Arguments:',
    quoted(JSON.stringify(approval.arguments ?? null, null, 2)),
    ...(preview ? ['Preview:', quoted(preview)] : []),
  ];
  return revealed(lines.join('\n'));
}

export function describeOpenApproval(approval: Approval): string {
  return `${describeApproval(approval)}\n${howToDecide(approval)}`;
}

export function howToDecide({ id, kind, tool, expiresAt }: Approval): string {
  const commands =
    kind === 'CALL'
      ? [`approve ${id}`, `deny ${id} --reason "..."`]
      : [`settle ${id} happened|run-again|give-up`];
  return [
    `Decide on ${tool} before ${expiresAt}, in the web interface or with:`,
    ...commands.map((command) => `  waggle approvals ${command}`),
  ].join('\n');
}

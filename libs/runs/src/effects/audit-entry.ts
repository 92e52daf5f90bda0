import { hash } from 'node:crypto';
import type { Authority, Happening } from '@waggle/access';
import type { ToolRequest } from '@waggle/contracts';

export type AuditedCall = Omit<ToolRequest, 'epoch' | 'round'>;

export function digestOf(call: { tool: string; arguments: string }): string {
  return hash('sha256', JSON.stringify([call.tool, call.arguments]));
}

/** Admins read the audit log, so a call's arguments appear there only as their digest. */
export function callHappening(
  action: Happening['action'],
  call: AuditedCall,
  authority: Authority | undefined,
  more: object = {},
): Happening {
  const { workspaceId, conversationId, personId, runId, callKey, warrant } = call;
  const { name: profile, version, fingerprint } = warrant.profile ?? {};
  const hashes = { call: digestOf(call), manifest: authority?.hash, fingerprint };
  const details = { runId, callKey, ...more, profile, version, ...hashes };
  return { workspaceId, conversationId, actorId: personId, action, subject: call.tool, details };
}

import { notFound, WaggleError } from '@waggle/contracts';

/** From the least authority to the most. */
export const WORKSPACE_ROLES = ['VIEWER', 'MEMBER', 'ADMIN'] as const;
export type WorkspaceRole = (typeof WORKSPACE_ROLES)[number];

export interface Membership {
  workspaceId: string;
  workspaceName: string;
  role: WorkspaceRole;
}

/** The person behind a request. */
export interface Caller {
  id: string;
  username: string;
  instanceAdmin: boolean;
  /** Oldest workspace first. */
  memberships: readonly Membership[];
}

/** Throws NOT_FOUND outside the caller's workspaces, and FORBIDDEN below the needed role. */
export function roleIn(
  caller: Caller,
  workspaceId: string,
  needed: WorkspaceRole = 'VIEWER',
): WorkspaceRole {
  const role = caller.memberships.find((each) => each.workspaceId === workspaceId)?.role;
  if (!role) throw notFound('workspace');
  if (WORKSPACE_ROLES.indexOf(role) < WORKSPACE_ROLES.indexOf(needed)) {
    throw new WaggleError(
      'FORBIDDEN',
      `This needs the role ${needed} in the workspace, and yours is ${role}. Ask one of its admins.`,
    );
  }
  return role;
}

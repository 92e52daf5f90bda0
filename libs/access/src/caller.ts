import { notFound, WaggleError } from '@waggle/contracts';
import { INSTANCE_CHAIN } from './audit/entry.js';

/** From the least authority to the most. */
export const WORKSPACE_ROLES = ['VIEWER', 'MEMBER', 'ADMIN'] as const;
export type WorkspaceRole = (typeof WORKSPACE_ROLES)[number];

export interface Membership {
  workspaceId: string;
  workspaceName: string;
  role: WorkspaceRole;
  jobs: string[];
}

/** The person behind a request. */
export interface Caller {
  id: string;
  username: string;
  instanceAdmin: boolean;
  /** Oldest workspace first. */
  memberships: readonly Membership[];
}

/** A member was refused something, which goes into that workspace's audit log. */
export class Forbidden extends WaggleError {
  constructor(
    readonly workspaceId: string,
    message: string,
  ) {
    super('FORBIDDEN', message);
  }
}

/** Throws NOT_FOUND outside the caller's workspaces, and FORBIDDEN below the needed role. */
export function roleIn(
  caller: { memberships: readonly Pick<Membership, 'workspaceId' | 'role'>[] },
  workspaceId: string,
  needed: WorkspaceRole = 'VIEWER',
): WorkspaceRole {
  const role = caller.memberships.find((each) => each.workspaceId === workspaceId)?.role;
  if (!role) throw notFound('workspace');
  if (WORKSPACE_ROLES.indexOf(role) < WORKSPACE_ROLES.indexOf(needed)) {
    throw new Forbidden(
      workspaceId,
      `This needs the role ${needed} in the workspace, and yours is ${role}. Ask one of its admins.`,
    );
  }
  return role;
}

export function checkInstanceAdmin({ instanceAdmin }: Pick<Caller, 'instanceAdmin'>): void {
  if (instanceAdmin) return;
  throw new Forbidden(INSTANCE_CHAIN, 'Only an admin of this instance may do that.');
}

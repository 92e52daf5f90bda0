import { Injectable } from '@nestjs/common';
import { roleIn, type Caller, type WorkspaceRole } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import {
  Approvals,
  Conversations,
  Runs,
  type Approval,
  type Conversation,
  type Run,
} from '@waggle/runs';

/** A conversation, with all that is in it, is private to the person who started it. */
export function checkOwner(
  caller: Caller,
  what: string,
  owned: { workspaceId: string; personId: string },
  needed?: WorkspaceRole,
): void {
  const isMember = caller.memberships.some(({ workspaceId }) => workspaceId === owned.workspaceId);
  if (owned.personId !== caller.id || !isMember) throw notFound(what);
  roleIn(caller, owned.workspaceId, needed);
}

/** Finds things by id on a caller's behalf. To act on them takes the role `MEMBER`. */
@Injectable()
export class RunAccess {
  constructor(
    private readonly runs: Runs,
    private readonly conversations: Conversations,
    private readonly approvals: Approvals,
  ) {}

  async run(caller: Caller, id: string, needed?: WorkspaceRole): Promise<Run> {
    const run = await this.runs.get(id);
    checkOwner(caller, 'run', run, needed);
    return run;
  }

  async conversation(caller: Caller, id: string, needed?: WorkspaceRole): Promise<Conversation> {
    const conversation = await this.conversations.get(id);
    checkOwner(caller, 'conversation', { ...conversation, personId: conversation.ownerId }, needed);
    return conversation;
  }

  async approval(caller: Caller, id: string): Promise<Approval> {
    const approval = await this.approvals.get(id);
    checkOwner(caller, 'approval', approval, 'MEMBER');
    return approval;
  }
}

import { Injectable } from '@nestjs/common';
import { Forbidden, Policies, roleIn, type Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import {
  Approvals,
  Conversations,
  mayApprove,
  Runs,
  type Approval,
  type Conversation,
  type Run,
} from '@waggle/runs';
import { Shares } from '../sharing/shares.js';

/** Where something lies. `personId` owns the conversation. */
export interface Place {
  workspaceId: string;
  conversationId: string;
  personId: string;
}

/** To `read` takes a share at least, to `own` the owner, and to `act` the owner as a member. */
export type Need = 'read' | 'own' | 'act';

export function placeOf({ id, workspaceId, ownerId }: Conversation): Place {
  return { workspaceId, conversationId: id, personId: ownerId };
}

/** Finds things by id on a caller's behalf. What they may not even read does not exist for them. */
@Injectable()
export class RunAccess {
  constructor(
    private readonly runs: Runs,
    private readonly conversations: Conversations,
    private readonly approvals: Approvals,
    private readonly shares: Shares,
    private readonly policies: Policies,
  ) {}

  async check(caller: Caller, what: string, place: Place, need: Need = 'read'): Promise<void> {
    const { workspaceId, conversationId, personId } = place;
    if (!caller.memberships.some((each) => each.workspaceId === workspaceId)) throw notFound(what);
    if (personId === caller.id) {
      if (need === 'act') roleIn(caller, workspaceId, 'MEMBER');
      return;
    }
    if (!(await this.shares.reachAny(caller, workspaceId, [conversationId]))) throw notFound(what);
    if (need === 'read') return;
    throw new Forbidden(workspaceId, 'This conversation is shared with you only to be read.');
  }

  async run(caller: Caller, id: string, need?: Need): Promise<Run> {
    const run = await this.runs.get(id);
    await this.check(caller, 'run', run, need);
    return run;
  }

  async conversation(caller: Caller, id: string, need?: Need): Promise<Conversation> {
    const conversation = await this.conversations.get(id);
    await this.check(caller, 'conversation', placeOf(conversation), need);
    return conversation;
  }

  /** For its approvers, who need not see its conversation, and for the run's person. */
  async approval(caller: Caller, id: string): Promise<Approval> {
    const approval = await this.approvals.get(id);
    if (!mayApprove(await this.policies.of(approval.workspaceId), caller.id, approval)) {
      await this.check(caller, 'approval', approval, 'act');
    }
    return approval;
  }
}

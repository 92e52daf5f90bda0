import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Approvals, Runs, type Verdict } from '@waggle/runs';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { Outcome } from '../enums.js';
import { AfterCursor, First, FIRST_ID, idCursor, paged, type After, type Page } from '../paging.js';
import { RunAccess } from '../run-access.js';
import { Run } from '../run.types.js';
import { Approval, ApprovalPage, presentApproval } from './approval.types.js';

const MAX_REASON_CHARS = 4000;

@Resolver()
export class ApprovalsResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly store: Approvals,
    private readonly runs: Runs,
  ) {}

  @Allow('signedIn')
  @Query(() => ApprovalPage, {
    description:
      'What the caller may approve, oldest first: in one workspace, or in all of theirs.',
  })
  approvals(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID, nullable: true }) workspaceId: string | null,
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Approval>> {
    if (workspaceId) roleIn(caller, workspaceId);
    const ids = workspaceId ? [workspaceId] : caller.memberships.map((each) => each.workspaceId);
    const afterId = idCursor(after, FIRST_ID);
    const load = async (limit: number) =>
      (await this.store.inbox(ids, caller.id, afterId, limit)).map(presentApproval);
    return paged(first, load, ({ id }) => id);
  }

  @Allow('signedIn')
  @Mutation(() => Approval, {
    description:
      'Decides once; the reason goes to the model. allowForRun also allows the same write tool for the rest of the run.',
  })
  decideApproval(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('approve') approve: boolean,
    @Args('reason', { type: () => String, nullable: true }) reason: string | null,
    @Args('allowForRun', { type: () => Boolean, nullable: true, defaultValue: false })
    allowForRun: boolean | null,
  ): Promise<Approval> {
    const decision = approve ? 'APPROVED' : 'DENIED';
    return this.decide(caller, id, reason, { decision, allowForRun: allowForRun ?? false });
  }

  @Allow('signedIn')
  @Mutation(() => Approval, { description: 'Answers an approval of kind UNKNOWN_OUTCOME.' })
  settleOutcome(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('outcome', { type: () => Outcome }) outcome: keyof typeof Outcome,
    @Args('reason', { type: () => String, nullable: true }) reason: string | null,
  ): Promise<Approval> {
    const decision = outcome === 'GIVE_UP' ? 'GIVEN_UP' : outcome;
    return this.decide(caller, id, reason, { decision });
  }

  @Allow('signedIn')
  @Mutation(() => Run, {
    description:
      'Takes allowForRun back, also from calls that have not yet started. Gives the root run.',
  })
  async revokeAllowance(
    @CurrentCaller() caller: Caller,
    @Args('runId', { type: () => ID }) runId: string,
    @Args('tool') tool: string,
  ): Promise<Run> {
    const run = await this.access.run(caller, runId, 'own');
    await this.store.revokeAllowance(run, tool);
    return this.runs.get(run.rootId);
  }

  private async decide(
    caller: Caller,
    id: string,
    given: string | null,
    verdict: Pick<Verdict, 'decision' | 'allowForRun'>,
  ): Promise<Approval> {
    const approval = await this.access.approval(caller, id);
    const reason = given?.trim() || undefined;
    if (reason && reason.length > MAX_REASON_CHARS) {
      throw new WaggleError('BAD_USER_INPUT', `A reason can have ${MAX_REASON_CHARS} characters.`);
    }
    const decided = await this.store.decide(approval, { ...verdict, personId: caller.id, reason });
    return presentApproval(decided);
  }
}

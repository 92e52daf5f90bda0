import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Policies, Usernames, type Caller } from '@waggle/access';
import { mayAllowForRun, mayApprove } from '@waggle/runs';
import { CurrentCaller } from '../../guard/decorators.js';
import { Approval, type PresentedApproval } from './approval.types.js';

@Resolver(() => Approval)
export class ApprovalResolver {
  constructor(
    private readonly policies: Policies,
    private readonly usernames: Usernames,
  ) {}

  @ResolveField(() => String, { description: 'The username of the person whose run asks.' })
  person(@Parent() { personId }: PresentedApproval): Promise<string> {
    return this.usernames.of(personId);
  }

  @ResolveField(() => Boolean, {
    description: "Whether the caller may let the call run. The run's person can always deny it.",
  })
  async mayApprove(
    @CurrentCaller() caller: Caller,
    @Parent() approval: PresentedApproval,
  ): Promise<boolean> {
    return mayApprove(await this.policies.of(approval.workspaceId), caller.id, approval);
  }

  @ResolveField(() => [String], { description: 'The usernames of all who may let the call run.' })
  async approvers(@Parent() approval: PresentedApproval): Promise<string[]> {
    const policy = await this.policies.of(approval.workspaceId);
    const ids = [...policy.members.keys()].filter((id) => mayApprove(policy, id, approval));
    return (await Promise.all(ids.map((id) => this.usernames.of(id)))).sort();
  }

  @ResolveField(() => Boolean, { description: 'Whether the caller may pass allowForRun.' })
  async mayAllowForRun(
    @CurrentCaller() caller: Caller,
    @Parent() approval: PresentedApproval,
  ): Promise<boolean> {
    return mayAllowForRun(await this.policies.of(approval.workspaceId), caller.id, approval);
  }
}

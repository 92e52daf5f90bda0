import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Members, type Caller, type WorkspaceRole } from '@waggle/access';
import { Role } from '../accounts/account.types.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Departures } from './departures.js';
import { Member } from './people.types.js';

@Resolver()
export class MembersResolver {
  constructor(
    private readonly store: Members,
    private readonly departures: Departures,
  ) {}

  @Allow('signedIn')
  @Query(() => [Member], { description: 'By name. Everyone in the workspace may ask.' })
  members(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<Member[]> {
    return this.store.list(caller, workspaceId);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Member, {
    description: 'Puts any user into any workspace, without an invitation.',
  })
  addMember(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('userId', { type: () => ID }) userId: string,
    @Args('role', { type: () => Role }) role: WorkspaceRole,
    @Args('jobs', { type: () => [String], nullable: true }) jobs?: string[] | null,
  ): Promise<Member> {
    return this.store.add(caller, { workspaceId, userId }, role, jobs);
  }

  @Allow('signedIn')
  @Mutation(() => Member, {
    description: "For admins. What is left out stays as it is. A new viewer's runs stop.",
  })
  async updateMember(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('userId', { type: () => ID }) userId: string,
    @Args('role', { type: () => Role, nullable: true }) role?: WorkspaceRole | null,
    @Args('jobs', { type: () => [String], nullable: true }) jobs?: string[] | null,
  ): Promise<Member> {
    const member = await this.store.update(caller, { workspaceId, userId }, { role, jobs });
    if (member.role === 'VIEWER') await this.departures.stopRuns(workspaceId, member.id);
    return member;
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: 'For admins. Their runs and subscriptions there end.' })
  async removeMember(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('userId', { type: () => ID }) userId: string,
  ): Promise<boolean> {
    await this.store.remove(caller, { workspaceId, userId });
    await this.departures.stopRuns(workspaceId, userId);
    return true;
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: 'Removes the caller, unless they are its last admin.' })
  leaveWorkspace(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<boolean> {
    return this.removeMember(caller, workspaceId, caller.id);
  }
}

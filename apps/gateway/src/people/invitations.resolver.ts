import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Invitations, type Caller } from '@waggle/access';
import { SignIn, Workspace, workspaceOf } from '../accounts/account.types.js';
import { Allow, CurrentCaller, CurrentVisit } from '../guard/decorators.js';
import type { Visit } from '../guard/visit.js';
import { Visits } from '../guard/visits.js';
import { Invitation, InvitationArgs, InvitationOffer, OpenInvitation } from './people.types.js';

@Resolver()
export class InvitationsResolver {
  constructor(
    private readonly store: Invitations,
    private readonly visits: Visits,
  ) {}

  @Allow('signedIn')
  @Mutation(() => Invitation, {
    description: 'For admins. It works only while its creator is one.',
  })
  createInvitation(
    @CurrentCaller() caller: Caller,
    @Args() { workspaceId, ...terms }: InvitationArgs,
  ): Promise<Invitation> {
    return this.store.create(caller, workspaceId, terms);
  }

  @Allow('signedIn')
  @Query(() => [OpenInvitation], {
    description: 'For admins. Those that still work, newest first.',
  })
  invitations(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<OpenInvitation[]> {
    return this.store.list(caller, workspaceId);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: 'For admins. Those who joined with it stay.' })
  async revokeInvitation(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.store.revoke(caller, workspaceId, id);
    return true;
  }

  @Allow('anyone')
  @Query(() => InvitationOffer, { description: 'What this code admits to. Needs no sign-in.' })
  invitationOffer(@Args('code') code: string): Promise<InvitationOffer> {
    return this.store.offer(code);
  }

  @Allow('anyone')
  @Mutation(() => SignIn, { description: 'Needs no sign-in. Creates the account and signs it in.' })
  acceptInvitation(
    @CurrentVisit() visit: Visit,
    @Args('code') code: string,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    return this.visits.signIn(visit, (client) =>
      this.store.accept(code, { username, password }, client),
    );
  }

  @Allow('signedIn')
  @Mutation(() => Workspace, { description: "Accepts an invitation with the caller's account." })
  async joinWorkspace(
    @CurrentCaller() caller: Caller,
    @Args('code') code: string,
  ): Promise<Workspace> {
    return workspaceOf(await this.store.join(caller, code));
  }
}

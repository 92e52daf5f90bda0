import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { FirstAdmin, Registration, Sessions, type Caller } from '@waggle/access';
import { Cookies } from '../guard/cookies.js';
import { Allow, CurrentCaller, CurrentVisit } from '../guard/decorators.js';
import type { Visit } from '../guard/visit.js';
import { Visits } from '../guard/visits.js';
import { OpenSignIn, SignIn } from './account.types.js';

@Resolver()
export class SignInResolver {
  constructor(
    private readonly firstAdmin: FirstAdmin,
    private readonly registration: Registration,
    private readonly sessions: Sessions,
    private readonly visits: Visits,
    private readonly cookies: Cookies,
  ) {}

  @Allow('anyone')
  @Mutation(() => SignIn, {
    description: 'Names the first admin and signs them in, with the code of the set-up link.',
  })
  completeSetup(
    @CurrentVisit() visit: Visit,
    @Args('code') code: string,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    return this.visits.signIn(visit, (client) =>
      this.firstAdmin.completeSetup(code, { username, password }, client),
    );
  }

  @Allow('anyone')
  @Mutation(() => SignIn, {
    description: 'Creates an account without a workspace and signs it in, if registration is open.',
  })
  register(
    @CurrentVisit() visit: Visit,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    return this.visits.signIn(visit, (client) =>
      this.registration.register({ username, password }, client),
    );
  }

  @Allow('anyone')
  @Mutation(() => SignIn, { description: "Also sets the browser's cookie." })
  signIn(
    @CurrentVisit() visit: Visit,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    return this.visits.signIn(visit, (client) =>
      this.sessions.signIn({ username, password }, client),
    );
  }

  @Allow('anyone')
  @Mutation(() => Boolean, {
    description: 'Ends the sign-in that sends it. False if there was none, as with an API token.',
  })
  async signOut(@CurrentVisit() visit: Visit): Promise<boolean> {
    const { token } = visit.credentials;
    const ended = token !== undefined && (await this.sessions.signOut(token));
    this.cookies.forgetSession(visit);
    return ended;
  }

  @Allow('signedIn')
  @Query(() => [OpenSignIn], { description: "The caller's, newest first." })
  signIns(@CurrentCaller() caller: Caller, @CurrentVisit() visit: Visit): Promise<OpenSignIn[]> {
    return this.sessions.list(caller, visit.credentials.token);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: "Ends one of the caller's sign-ins." })
  async revokeSignIn(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.sessions.revoke(caller, id);
    return true;
  }
}

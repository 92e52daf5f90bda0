import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { FirstAdmin, Sessions } from '@waggle/access';
import { Cookies } from '../guard/cookies.js';
import { Allow, CurrentVisit } from '../guard/decorators.js';
import type { Visit } from '../guard/visit.js';
import { Visits } from '../guard/visits.js';
import { SignIn } from './account.types.js';

@Resolver()
export class SignInResolver {
  constructor(
    private readonly firstAdmin: FirstAdmin,
    private readonly sessions: Sessions,
    private readonly visits: Visits,
    private readonly cookies: Cookies,
  ) {}

  @Allow('anyone')
  @Mutation(() => SignIn, {
    description: 'Names the first admin and signs them in, with the code of the set-up link.',
  })
  async completeSetup(
    @CurrentVisit() visit: Visit,
    @Args('code') code: string,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    const session = await this.firstAdmin.completeSetup(code, username, password);
    this.cookies.remember(visit, session);
    return session;
  }

  @Allow('anyone')
  @Mutation(() => SignIn, { description: "Also sets the browser's cookie." })
  async signIn(
    @CurrentVisit() visit: Visit,
    @Args('username') username: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    const session = await this.sessions.signIn(username, password, this.visits.clientOf(visit));
    this.cookies.remember(visit, session);
    return session;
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
}

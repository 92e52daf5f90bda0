import { Args, Field, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { PasswordChanges, type Caller } from '@waggle/access';
import { Cookies } from '../guard/cookies.js';
import { Allow, CurrentCaller, CurrentVisit } from '../guard/decorators.js';
import type { Visit } from '../guard/visit.js';
import { Visits } from '../guard/visits.js';
import { SignIn } from './account.types.js';

@ObjectType()
class PasswordReset {
  @Field({ description: 'Shown only this once. Its link is /reset#CODE.' }) code!: string;
  @Field() expiresAt!: Date;
}

@Resolver()
export class PasswordResolver {
  constructor(
    private readonly passwords: PasswordChanges,
    private readonly visits: Visits,
    private readonly cookies: Cookies,
  ) {}

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: "Ends the caller's other sign-ins. API tokens stay." })
  async changePassword(
    @CurrentCaller() caller: Caller,
    @CurrentVisit() visit: Visit,
    @Args('currentPassword') old: string,
    @Args('newPassword') chosen: string,
  ): Promise<boolean> {
    const device = await this.passwords.change(caller, old, chosen, visit.credentials.token);
    this.cookies.rememberDevice(visit, device);
    return true;
  }

  @Allow('instanceAdmin')
  @Mutation(() => PasswordReset, {
    description: "A code that sets someone's password once. It replaces their earlier one.",
  })
  createPasswordReset(
    @CurrentCaller() caller: Caller,
    @Args('userId', { type: () => ID }) userId: string,
  ): Promise<PasswordReset> {
    return this.passwords.offerReset(caller, userId);
  }

  @Allow('anyone')
  @Query(() => String, { description: 'Whose password this code sets. Needs no sign-in.' })
  passwordResetUsername(@Args('code') code: string): Promise<string> {
    return this.passwords.usernameFor(code);
  }

  @Allow('anyone')
  @Mutation(() => SignIn, {
    description:
      "Needs no sign-in. Sets the password, ends the account's sign-ins and API tokens, and signs in.",
  })
  resetPassword(
    @CurrentVisit() visit: Visit,
    @Args('code') code: string,
    @Args('password') password: string,
  ): Promise<SignIn> {
    return this.visits.signIn(visit, (client) => this.passwords.reset(code, password, client));
  }
}

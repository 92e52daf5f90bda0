import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Tokens, type Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ApiToken, NewApiToken, User, workspaceOf } from './account.types.js';

@Resolver()
export class ViewerResolver {
  constructor(private readonly tokens: Tokens) {}

  @Allow('signedIn')
  @Query(() => User, { description: 'The caller.' })
  viewer(@CurrentCaller() { id, username, instanceAdmin, memberships }: Caller): User {
    return { id, username, instanceAdmin, workspaces: memberships.map(workspaceOf) };
  }

  @Allow('signedIn')
  @Query(() => [ApiToken], { description: "The caller's, newest first." })
  apiTokens(@CurrentCaller() caller: Caller): Promise<ApiToken[]> {
    return this.tokens.listApiTokens(caller);
  }

  @Allow('signedIn')
  @Mutation(() => NewApiToken, { description: 'It acts as the caller until it is revoked.' })
  createApiToken(@CurrentCaller() caller: Caller, @Args('name') name: string) {
    return this.tokens.createApiToken(caller, name);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: 'Its open subscriptions end too.' })
  async revokeApiToken(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.tokens.revokeApiToken(caller, id);
    return true;
  }
}

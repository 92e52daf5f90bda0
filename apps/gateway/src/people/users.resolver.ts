import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Accounts, type Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  FIRST_ID,
  idCursor,
  paged,
  pageType,
  type After,
  type Page,
} from '../runs/paging.js';
import { Departures } from './departures.js';
import { Account } from './people.types.js';

const AccountPage = pageType('AccountPage', () => Account);

@Resolver()
export class UsersResolver {
  constructor(
    private readonly accounts: Accounts,
    private readonly departures: Departures,
  ) {}

  @Allow('instanceAdmin')
  @Query(() => AccountPage, { description: 'Oldest first. `search` is a part of the username.' })
  users(
    @First(50) first: number,
    @AfterCursor() after: After,
    @Args('search', { type: () => String, nullable: true }) search?: string | null,
  ): Promise<Page<Account>> {
    const afterId = idCursor(after, FIRST_ID);
    const load = (limit: number) => this.accounts.list(search ?? '', afterId, limit);
    return paged(first, load, ({ id }) => id);
  }

  @Allow('instanceAdmin')
  @Query(() => Account)
  user(@Args('username') username: string): Promise<Account> {
    return this.accounts.named(username);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Account, { description: 'The last admin of the instance stays one.' })
  setInstanceAdmin(
    @CurrentCaller() caller: Caller,
    @Args('userId', { type: () => ID }) userId: string,
    @Args('admin') admin: boolean,
  ): Promise<Account> {
    return this.accounts.setAdmin(caller, userId, admin);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Account, {
    description:
      'Disabling ends their sign-ins, invitations and runs, and pauses their API tokens.',
  })
  async setUserDisabled(
    @CurrentCaller() caller: Caller,
    @Args('userId', { type: () => ID }) userId: string,
    @Args('disabled') disabled: boolean,
  ): Promise<Account> {
    const { account, workspaceIds } = await this.accounts.setDisabled(caller, userId, disabled);
    for (const id of disabled ? workspaceIds : []) await this.departures.stopRuns(id, account.id);
    return account;
  }
}

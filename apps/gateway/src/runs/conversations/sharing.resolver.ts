import { Args, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { roleIn, Usernames, type Caller } from '@waggle/access';
import { Conversations } from '@waggle/runs';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { Shares } from '../../sharing/shares.js';
import { AfterCursor, First, idCursor, LAST_ID, paged, type After, type Page } from '../paging.js';
import { RunAccess } from '../run-access.js';
import { Conversation, ConversationPage, Readers } from './conversation.types.js';

@Resolver(() => Conversation)
export class SharingResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly shares: Shares,
    private readonly store: Conversations,
    private readonly usernames: Usernames,
  ) {}

  @Allow('signedIn')
  @Mutation(() => Conversation, { description: 'Replaces its readers. With none it is private.' })
  async shareConversation(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('readers') readers: Readers,
  ): Promise<Conversation> {
    const conversation = await this.access.conversation(caller, id, 'own');
    await this.shares.set(caller, conversation, readers);
    return conversation;
  }

  @Allow('signedIn')
  @Query(() => ConversationPage, { description: "Others' that the caller may read, newest first." })
  sharedConversations(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Conversation>> {
    roleIn(caller, workspaceId);
    const beforeId = idCursor(after, LAST_ID);
    const load = async (limit: number) => {
      const ids = await this.shares.sharedWith(caller, workspaceId, { beforeId, limit });
      return this.store.among(workspaceId, ids);
    };
    return paged(first, load, ({ id }) => id);
  }

  @ResolveField(() => Readers, { nullable: true, description: 'Null except for its owner.' })
  async readers(
    @CurrentCaller() caller: Caller,
    @Parent() { id, ownerId }: Conversation,
  ): Promise<Readers | null> {
    return ownerId === caller.id ? this.shares.readersOf(id) : null;
  }

  @ResolveField(() => String, { description: "Its owner's username." })
  owner(@Parent() { ownerId }: Conversation): Promise<string> {
    return this.usernames.of(ownerId);
  }
}

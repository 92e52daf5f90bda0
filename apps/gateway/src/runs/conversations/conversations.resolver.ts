import { Args, ID, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import {
  Conversations,
  cursorAt,
  formatCursor,
  Runs,
  type Conversation as Stored,
} from '@waggle/runs';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import {
  AfterCursor,
  First,
  idCursor,
  LAST_ID,
  numberCursor,
  paged,
  type After,
  type Page,
} from '../paging.js';
import { RunAccess } from '../run-access.js';
import { Run, RunPage } from '../run.types.js';
import { Conversation, ConversationPage } from './conversation.types.js';

const END_OF_TIME = Date.UTC(9999, 0);

@Resolver(() => Conversation)
export class ConversationsResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly store: Conversations,
    private readonly runs: Runs,
  ) {}

  @Allow('signedIn')
  @Query(() => Conversation)
  conversation(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Conversation> {
    return this.access.conversation(caller, id);
  }

  @Allow('signedIn')
  @Query(() => ConversationPage, { description: "The caller's, most recently used first." })
  conversations(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Conversation>> {
    roleIn(caller, workspaceId);
    const [time, id] = after?.split('_') ?? [];
    const before = {
      updatedAt: new Date(numberCursor(time, END_OF_TIME, END_OF_TIME)),
      id: idCursor(id, LAST_ID),
    };
    return paged(
      first,
      (limit) => this.store.ownedBy(workspaceId, caller.id, before, limit),
      (last) => `${last.updatedAt.getTime()}_${last.id}`,
    );
  }

  @ResolveField(() => String, {
    description: 'Where it stood when it was read. Pass it as `after` to follow it from there.',
  })
  cursor(@Parent() { lastSeq }: Stored): string {
    return formatCursor(cursorAt(lastSeq));
  }

  @ResolveField(() => RunPage, { description: 'Its root runs, newest first.' })
  turns(
    @Parent() { id }: Conversation,
    @First(20) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Run>> {
    const before = numberCursor(after, 2 ** 31 - 1);
    const load = (limit: number) => this.runs.turnsBefore(id, before, limit);
    return paged(first, load, ({ turn }) => turn);
  }
}

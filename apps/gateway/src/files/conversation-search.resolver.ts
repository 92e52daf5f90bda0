import { Args, Field, ID, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { checkQuery, snippetOf } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Conversations, TurnIndex } from '@waggle/runs';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Conversation } from '../runs/conversations/conversation.types.js';
import {
  AfterCursor,
  First,
  idCursor,
  LAST_ID,
  paged,
  pageType,
  type After,
  type Page,
} from '../runs/paging.js';
import { Shares } from '../sharing/shares.js';
import { Snippet } from './file.types.js';

@ObjectType({ description: 'A turn whose messages, answer or title hold the words of a query.' })
class TurnMatch {
  @Field(() => ID)
  runId!: string;

  @Field(() => Conversation)
  conversation!: Conversation;

  @Field(() => Snippet)
  snippet!: Snippet;
}

const TurnMatchPage = pageType('TurnMatchPage', () => TurnMatch);

@Resolver()
export class ConversationSearchResolver {
  constructor(
    private readonly index: TurnIndex,
    private readonly conversations: Conversations,
    private readonly shares: Shares,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Query(() => TurnMatchPage, {
    description:
      "Turns that hold every word, newest first, in the caller's conversations and those shared with them.",
  })
  async searchConversations(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('query') query: string,
    @First(20) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<TurnMatch>> {
    roleIn(caller, workspaceId);
    checkQuery(query, this.settings);
    const sharedIds = await this.shares.sharedWith(caller, workspaceId);
    const readable = { workspaceId, personId: caller.id, sharedIds };
    const beforeId = idCursor(after, LAST_ID);
    const load = (limit: number) => this.index.find(readable, query, { beforeId, limit });
    const { items: turns, next } = await paged(first, load, ({ runId }) => runId);

    const ids = turns.map(({ conversationId }) => conversationId);
    const conversations = await this.conversations.among(workspaceId, ids);
    const items = turns.flatMap(({ runId, conversationId, text }) => {
      const conversation = conversations.find(({ id }) => id === conversationId);
      return conversation ? { runId, conversation, snippet: snippetOf(text, query) } : [];
    });
    return { items, next };
  }
}

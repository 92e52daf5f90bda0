import { Args, ID, Parent, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import type { SourceRef } from '@waggle/contracts';
import { Feeds, Runs, type Presenter, type Run as StoredRun } from '@waggle/runs';
import { Allow, CallerRecheck, CurrentCaller, type Recheck } from '../../guard/decorators.js';
import { AfterCursor, First, paged, type After, type Page } from '../paging.js';
import { placeOf, RunAccess, type Place } from '../run-access.js';
import { RunDetails } from '../run-details.js';
import { Run, Source } from '../run.types.js';
import { withoutAgentText } from '../swarm/quiet-agents.js';
import { Event, EventPage } from './event.types.js';
import { everything, newSources, steps, turns, type Item, type Setting } from './presenters.js';

const itself = (item: unknown) => item;

const SubAgentText = () =>
  Args('subAgentText', {
    type: () => Boolean,
    defaultValue: true,
    description: 'False leaves out the deltas of sub-agents, of which a swarm has many.',
  });

@Resolver(() => Run)
export class EventsResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly details: RunDetails,
    private readonly feeds: Feeds,
    private readonly runs: Runs,
  ) {}

  @Allow('signedIn')
  @Subscription(() => Event, {
    description:
      'Everything in a run and its descendants after the cursor (or from the start). Completes when the run ends.',
    resolve: itself,
  })
  runEvents(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Args('runId', { type: () => ID }) runId: string,
    @AfterCursor() after: After,
    @SubAgentText() subAgentText: boolean,
  ): Promise<AsyncIterable<Item>> {
    const present = subAgentText ? everything : this.quietly(after, runId);
    return this.follow(caller, recheck, runId, present, after);
  }

  @Allow('signedIn')
  @Subscription(() => Event, {
    description: 'Only the steps, for a progress display. Its cursors hold only for itself.',
    resolve: itself,
  })
  runProgress(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Args('runId', { type: () => ID }) runId: string,
    @AfterCursor() after: After,
  ): Promise<AsyncIterable<Item>> {
    return this.follow(caller, recheck, runId, steps, after);
  }

  @Allow('signedIn')
  @Subscription(() => Source, {
    description: 'Only the sources, as they are found.',
    resolve: ({ load }: { load: () => Promise<Source> }) => load(),
  })
  runSources(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Args('runId', { type: () => ID }) runId: string,
  ): Promise<AsyncIterable<object>> {
    return this.follow(caller, recheck, runId, newSources);
  }

  @Allow('signedIn')
  @Subscription(() => Event, {
    description: 'Everything in a conversation after the cursor (or from the start). Stays open.',
    resolve: itself,
  })
  conversationEvents(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Args('conversationId', { type: () => ID }) conversationId: string,
    @AfterCursor() after: After,
    @SubAgentText() subAgentText: boolean,
  ): Promise<AsyncIterable<Item>> {
    const present = subAgentText ? everything : this.quietly(after);
    return this.followConversation(caller, recheck, conversationId, present, after);
  }

  @Allow('signedIn')
  @Subscription(() => Event, {
    description: 'Only the RunQueued of each turn. Its cursors hold only for itself. Stays open.',
    resolve: itself,
  })
  conversationTurns(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Args('conversationId', { type: () => ID }) conversationId: string,
    @AfterCursor() after: After,
  ): Promise<AsyncIterable<Item>> {
    return this.followConversation(caller, recheck, conversationId, turns, after);
  }

  @ResolveField(() => EventPage, { description: 'What runEvents replays, as pages.' })
  events(
    @Parent() run: StoredRun,
    @First(200) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Item>> {
    const viewing = { after, presenter: everything(this.setting(run)) };
    const load = (limit: number) => this.feeds.page(run, viewing, limit);
    return paged(first, load, ({ cursor }) => cursor);
  }

  /** From the start, the events themselves tell which runs are those of sub-agents. */
  private quietly(after: After, ownId?: string) {
    return async (setting: Setting) => {
      const earlier = after ? await this.runs.agentRuns(setting.place.conversationId) : [];
      const ids = earlier.map(({ id }) => id);
      return withoutAgentText(everything(setting), ids, ownId);
    };
  }

  private async follow<Each extends object>(
    caller: Caller,
    recheck: Recheck,
    runId: string,
    present: (setting: Setting) => Presenter<Each> | Promise<Presenter<Each>>,
    after?: After,
  ): Promise<AsyncIterable<Each>> {
    const run = await this.access.run(caller, runId);
    return this.feeds.ofRun(run, {
      after,
      presenter: await present(this.setting(run)),
      recheck: async () => this.access.check(await recheck(), 'run', run),
    });
  }

  private async followConversation(
    caller: Caller,
    recheck: Recheck,
    conversationId: string,
    present: (setting: Setting) => Presenter<Item> | Promise<Presenter<Item>>,
    after: After,
  ): Promise<AsyncIterable<Item>> {
    const place = placeOf(await this.access.conversation(caller, conversationId));
    return this.feeds.ofConversation(place.conversationId, {
      after,
      presenter: await present(this.setting(place)),
      recheck: async () => this.access.check(await recheck(), 'conversation', place),
    });
  }

  private setting({ workspaceId, conversationId, personId }: Place): Setting {
    const loadSource = (ref: SourceRef) => this.details.source(conversationId, ref);
    const loadBlock = (id: string) => this.details.block(conversationId, id);
    return { place: { workspaceId, conversationId, personId }, loadSource, loadBlock };
  }
}

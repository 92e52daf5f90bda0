import { Args, ID, Int, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import type { RunStatus as Status } from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import { Runs, type Run as StoredRun } from '@waggle/runs';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Approval, presentApproval } from './approvals/approval.types.js';
import { Block, type ShownBlock } from './blocks/block.types.js';
import { Citation, ClaimCounts, countClaims, presentCitation } from './citations.js';
import { RunStatus } from './enums.js';
import { AfterCursor, First, idCursor, LAST_ID, paged, type After, type Page } from './paging.js';
import { RunAccess } from './run-access.js';
import { RunDetails } from './run-details.js';
import { Attachment, ProfileStamp, Run, RunPage, Source, Task, Usage } from './run.types.js';

@Resolver(() => Run)
export class RunResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly details: RunDetails,
    private readonly store: Runs,
  ) {}

  @Allow('signedIn')
  @Query(() => Run)
  run(@CurrentCaller() caller: Caller, @Args('id', { type: () => ID }) id: string): Promise<Run> {
    return this.access.run(caller, id);
  }

  @Allow('signedIn')
  @Query(() => RunPage, { description: "The caller's root runs, newest first." })
  runs(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('status', { type: () => RunStatus, nullable: true }) status: Status | null,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Run>> {
    roleIn(caller, workspaceId);
    const filter = { workspaceId, personId: caller.id, status };
    const load = (limit: number) => this.store.ofPerson(filter, idCursor(after, LAST_ID), limit);
    return paged(first, load, ({ id }) => id);
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'What was asked. Null for a run that only goes on from the turn before.',
  })
  async message(@Parent() run: StoredRun): Promise<string | undefined> {
    return (await this.details.summary(run)).queued?.text;
  }

  @ResolveField(() => [String], { description: 'The messages of steerRun that it has read.' })
  async steering(@Parent() run: StoredRun): Promise<string[]> {
    const { events } = await this.details.summary(run);
    return events.flatMap(({ event }) => (event.type === 'run.steered' ? [event.text] : []));
  }

  @ResolveField(() => ProfileStamp, { nullable: true, description: 'Null for the built-in agent.' })
  async profile(@Parent() run: StoredRun): Promise<ProfileStamp | undefined> {
    return (await this.details.summary(run)).queued?.warrant.profile;
  }

  @ResolveField(() => [Attachment])
  async attachments(@Parent() run: StoredRun): Promise<Attachment[]> {
    return (await this.details.summary(run)).queued?.files ?? [];
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'The text of the model calls that have ended. The deltas add up to it.',
  })
  async answer(@Parent() run: StoredRun): Promise<string | undefined> {
    return (await this.details.summary(run)).answer || undefined;
  }

  @ResolveField(() => String, { nullable: true })
  async error(@Parent() run: StoredRun): Promise<string | undefined> {
    return (await this.details.summary(run)).finished?.error;
  }

  @ResolveField(() => Usage, { description: 'Summed over the run and its descendants.' })
  async usage(@Parent() run: StoredRun): Promise<Usage> {
    return totalUsage((await this.details.summary(run)).charges);
  }

  @ResolveField(() => Int, { description: 'Of the run and its descendants.' })
  async toolCallCount(@Parent() run: StoredRun): Promise<number> {
    return (await this.details.summary(run)).toolCallCount;
  }

  @ResolveField(() => [Task])
  async tasks(@Parent() run: StoredRun): Promise<Task[]> {
    return (await this.details.summary(run)).tasks;
  }

  @ResolveField(() => [Source], { description: 'In the order of their numbers.' })
  async sources(@Parent() run: StoredRun): Promise<Source[]> {
    const known = [...(await this.details.summary(run)).sources].sort(([a], [b]) => a - b);
    return Promise.all(
      known.map(([number, { id, carried }]) =>
        this.details.source(run.conversationId, { id, number }, carried),
      ),
    );
  }

  @ResolveField(() => [Block], { description: 'Of the run and its descendants, in order.' })
  async blocks(@Parent() run: StoredRun): Promise<ShownBlock[]> {
    const { events } = await this.details.summary(run);
    const ids = events.flatMap(
      ({ event }) => (event.type === 'tool.finished' && event.blocks) || [],
    );
    return Promise.all(ids.map((id) => this.details.block(run.conversationId, id)));
  }

  @ResolveField(() => [Citation], { description: 'Empty until the run has ended.' })
  async citations(@Parent() run: StoredRun): Promise<Citation[]> {
    const citations = (await this.details.summary(run)).finished?.citations ?? [];
    return Promise.all(
      citations.map(async (citation) => {
        const { sourceId: id, number } = citation;
        const source = id ? await this.details.source(run.conversationId, { id, number }) : null;
        return presentCitation(citation, source?.text);
      }),
    );
  }

  @ResolveField(() => ClaimCounts, { description: 'All 0 until the run has ended.' })
  async claimCounts(@Parent() run: StoredRun): Promise<ClaimCounts> {
    return countClaims((await this.details.summary(run)).finished?.citations ?? []);
  }

  @ResolveField(() => [Approval], { description: 'Of the run and its descendants.' })
  async pendingApprovals(@Parent() run: StoredRun): Promise<Approval[]> {
    return (await this.details.pendingApprovals(run)).map(presentApproval);
  }
}

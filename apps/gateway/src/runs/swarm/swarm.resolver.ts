import { Args, ID, Mutation, Parent, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import * as contracts from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import { Agents, inMesh, Journal, Runs, type Run as StoredRun } from '@waggle/runs';
import {
  Allow,
  CallerRecheck,
  CurrentCaller,
  Ended,
  type Recheck,
} from '../../guard/decorators.js';
import { presentApproval } from '../approvals/approval.types.js';
import { Conversation } from '../conversations/conversation.types.js';
import { SwarmMode } from '../enums.js';
import { AfterCursor, First, numberCursor, paged, type After, type Page } from '../paging.js';
import { RunAccess } from '../run-access.js';
import { RunDetails } from '../run-details.js';
import { Run } from '../run.types.js';
import { checkWritable } from '../turns.js';
import { Envelope, EnvelopePage, presentEnvelope, SubAgent, SwarmChange } from './agent.types.js';
import { SwarmChanges } from './swarm-changes.js';

function mailIn(event: contracts.RunEvent): contracts.Envelope[] {
  return ('mail' in event && event.mail) || [];
}

function presenter(details: RunDetails, conversationId: string) {
  return (envelope: contracts.Envelope) =>
    presentEnvelope(envelope, (ref) => details.source(conversationId, ref));
}

@Resolver(() => Conversation)
export class SwarmResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly store: Agents,
    private readonly runs: Runs,
    private readonly journal: Journal,
    private readonly details: RunDetails,
    private readonly changes: SwarmChanges,
  ) {}

  @Allow('signedIn')
  @Subscription(() => SwarmChange, {
    description: 'At once, and after each change or burst of changes. Stays open.',
    resolve: (change: SwarmChange) => change,
  })
  async swarmChanges(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Ended() ended: AbortSignal,
    @Args('conversationId', { type: () => ID }) id: string,
  ): Promise<AsyncIterable<SwarmChange>> {
    const read = async () => this.access.conversation(await recheck(), id);
    return this.changes.follow(await this.access.conversation(caller, id), read, ended);
  }

  @Allow('signedIn')
  @Mutation(() => Conversation, {
    description: 'Holds from the next turn. Leaving MESH is refused while a sub-agent has work.',
  })
  async setSwarmMode(
    @CurrentCaller() caller: Caller,
    @Args('conversationId', { type: () => ID }) id: string,
    @Args('mode', { type: () => SwarmMode }) mode: contracts.SwarmMode,
  ): Promise<Conversation> {
    const conversation = await this.access.conversation(caller, id, 'act');
    checkWritable(conversation);
    await this.store.setMode(conversation.id, mode);
    this.changes.announceMode(conversation.id);
    return { ...conversation, swarm: mode };
  }

  @ResolveField(() => [SubAgent], { description: 'By path, so each parent before its children.' })
  async subAgents(@Parent() { id }: Conversation): Promise<SubAgent[]> {
    const [agents, runs, charges] = await Promise.all([
      this.store.of(id),
      this.runs.agentRuns(id),
      this.journal.chargesOfAgents(id),
    ]);
    const open = runs.filter(({ status }) => !contracts.hasEnded(status));
    const pending = await Promise.all(open.map((run) => this.details.pendingApprovals(run)));
    const approvals = [...new Map(pending.flat().map((each) => [each.id, each])).values()];
    return agents.map((agent) => ({
      path: agent.path,
      evicted: inMesh(agent) && !agent.resident,
      unreadMail: agent.pendingMail,
      usage: totalUsage(charges.flatMap((each) => (each.agent === agent.path ? each.charge : []))),
      turns: runs.filter((run) => run.agent === agent.path),
      rootId: runs.findLast((run) => run.agent === agent.path)?.rootId,
      pendingApprovals: approvals.filter((each) => each.agent === agent.path).map(presentApproval),
    }));
  }

  @ResolveField(() => [Envelope], {
    description: 'Oldest first. Mail to /root is what came while it was idle.',
  })
  async unreadMail(@Parent() { id }: Conversation): Promise<Envelope[]> {
    return (await this.store.unreadMail(id)).map(presenter(this.details, id));
  }

  @ResolveField(() => EnvelopePage, { description: 'What its agents have read, newest first.' })
  async mail(
    @Parent() { id }: Conversation,
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Envelope>> {
    const events = await this.journal.ofConversation(id, ['run.queued', 'mail.received']);
    const all = events.flatMap(mailIn).map(presenter(this.details, id));
    const earlier = all.slice(0, numberCursor(after, all.length));
    return paged(
      first,
      (limit) => earlier.slice(-limit).reverse(),
      (last) => all.indexOf(last),
    );
  }
}

@Resolver(() => Run)
export class RunMailResolver {
  constructor(private readonly details: RunDetails) {}

  @ResolveField(() => SwarmMode, { description: 'The mode that a root run was started in.' })
  async swarm(@Parent() run: StoredRun): Promise<contracts.SwarmMode> {
    return (await this.details.summary(run)).queued?.swarm?.mode ?? 'OFF';
  }

  @ResolveField(() => [Envelope], { description: 'What the run itself has read, in order.' })
  async mail(@Parent() run: StoredRun): Promise<Envelope[]> {
    const { events } = await this.details.summary(run);
    return events
      .flatMap(({ runId, event }) => (runId === run.id ? mailIn(event) : []))
      .map(presenter(this.details, run.conversationId));
  }
}

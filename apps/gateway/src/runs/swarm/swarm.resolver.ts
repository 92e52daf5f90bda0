import { Args, ID, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import type * as contracts from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import { Agents, inMesh, Journal, Runs, type Run as StoredRun } from '@waggle/runs';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { Conversation } from '../conversations/conversation.types.js';
import { SwarmMode } from '../enums.js';
import { RunAccess } from '../run-access.js';
import { RunDetails } from '../run-details.js';
import { Run } from '../run.types.js';
import { checkWritable } from '../turns.js';
import { Envelope, SubAgent } from './agent.types.js';

@Resolver(() => Conversation)
export class SwarmResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly store: Agents,
    private readonly runs: Runs,
    private readonly journal: Journal,
  ) {}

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
    return { ...conversation, swarm: mode };
  }

  @ResolveField(() => [SubAgent], { description: 'By path, so each parent before its children.' })
  async subAgents(@Parent() { id }: Conversation): Promise<SubAgent[]> {
    const [agents, runs, charges] = await Promise.all([
      this.store.of(id),
      this.runs.agentRuns(id),
      this.journal.chargesOfAgents(id),
    ]);
    return agents.map((agent) => ({
      path: agent.path,
      evicted: inMesh(agent) && !agent.resident,
      unreadMail: agent.pendingMail,
      usage: totalUsage(charges.flatMap((each) => (each.agent === agent.path ? each.charge : []))),
      turns: runs.filter((run) => run.agent === agent.path),
    }));
  }

  @ResolveField(() => [Envelope], {
    description: 'Oldest first. Mail to /root is what came while it was idle.',
  })
  unreadMail(@Parent() { id }: Conversation): Promise<Envelope[]> {
    return this.store.unreadMail(id);
  }
}

@Resolver(() => Run)
export class RunMailResolver {
  constructor(private readonly details: RunDetails) {}

  @ResolveField(() => [Envelope], { description: 'What the run itself has read, in order.' })
  async mail(@Parent() run: StoredRun): Promise<Envelope[]> {
    const { events } = await this.details.summary(run);
    return events.flatMap(
      ({ runId, event }) => (runId === run.id && 'mail' in event && event.mail) || [],
    );
  }
}

import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { MemoryProposals } from '@waggle/knowledge';
import { isId } from '@waggle/platform';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  idCursor,
  LAST_ID,
  paged,
  type After,
  type Page,
} from '../runs/paging.js';
import { MemoryAccess } from './memory-access.js';
import {
  MemoryEntry,
  MemoryPatch,
  MemoryProposalPage,
  type MemoryProposal,
} from './memory.types.js';

@Resolver()
export class ProposalsResolver {
  constructor(
    private readonly access: MemoryAccess,
    private readonly proposals: MemoryProposals,
  ) {}

  @Allow('signedIn')
  @Query(() => MemoryProposalPage, { description: 'Those that wait for you, newest first.' })
  memoryProposals(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('conversationId', { type: () => ID, nullable: true }) within: string | null | undefined,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<MemoryProposal>> {
    roleIn(caller, workspaceId);
    if (within != null && !isId(within)) throw notFound('conversation');
    const of = { workspaceId, personId: caller.id, conversationId: within ?? undefined };
    const before = idCursor(after, LAST_ID);
    return paged(
      first,
      (limit) => this.proposals.pending(of, before, limit),
      ({ id }) => id,
    );
  }

  @Allow('signedIn')
  @Mutation(() => MemoryEntry, {
    description: 'Makes it an entry. The workspace sees only what is left after `patch`.',
  })
  async acceptMemoryProposal(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('patch', { type: () => MemoryPatch, nullable: true }) patch?: MemoryPatch | null,
  ): Promise<MemoryEntry> {
    const proposal = await this.proposals.own(caller.id, id);
    return this.access.change(caller, proposal.workspaceId, (change) =>
      this.proposals.accept(change, proposal, patch ?? {}),
    );
  }

  @Allow('signedIn')
  @Mutation(() => Boolean)
  async dismissMemoryProposal(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    const proposal = await this.proposals.own(caller.id, id);
    roleIn(caller, proposal.workspaceId);
    await this.proposals.dismiss(proposal);
    return true;
  }
}

import { Injectable } from '@nestjs/common';
import { notFound, WaggleError, type ToolScope } from '@waggle/contracts';
import { Database, isId, newId, Settings, type Prisma } from '@waggle/platform';
import { hashOf, patched, readContent } from './content.js';
import { MemoryEditor, type MemoryChange } from './editor.js';
import type { MemoryEntry } from './entries.js';

export type MemoryProposal = Prisma.MemoryProposalModel;

/** What agents would have remembered. Nothing of one reaches the workspace but what is accepted. */
@Injectable()
export class MemoryProposals {
  constructor(
    private readonly database: Database,
    private readonly editor: MemoryEditor,
    private readonly settings: Settings,
  ) {}

  /** Safe to repeat: the same words in the same conversation are the same proposal. */
  async propose(call: ToolScope & { runId: string }, given: unknown): Promise<MemoryProposal> {
    const { workspaceId, personId, conversationId, runId } = call;
    const content = readContent(given, this.settings.WAGGLE_MEMORY_ENTRY_CHARS);
    const key = { conversationId, contentHash: hashOf(content) };
    const where = { conversationId_contentHash: key };
    const known = await this.table.findUnique({ where });
    if (known) return known;

    const limit = this.settings.WAGGLE_MEMORY_PROPOSALS;
    if (
      (await this.table.count({ where: { workspaceId, personId, status: 'pending' } })) >= limit
    ) {
      const message = `${limit} proposals already wait for the person. Ask them to go through those first.`;
      throw new WaggleError('CONFLICT', message);
    }
    const { kind, text, dueOn } = content;
    const data = { id: newId(), workspaceId, personId, runId, kind, text, dueOn, ...key };
    await this.table.createMany({ data, skipDuplicates: true });
    return this.table.findUniqueOrThrow({ where });
  }

  /** Newest first. */
  pending(
    of: { workspaceId: string; personId: string; conversationId?: string },
    before: string,
    limit: number,
  ): Promise<MemoryProposal[]> {
    const where = { ...of, status: 'pending', id: { lt: before } };
    return this.table.findMany({ where, orderBy: { id: 'desc' }, take: limit });
  }

  async own(personId: string, id: string): Promise<MemoryProposal> {
    const row = isId(id) && (await this.table.findUnique({ where: { id, personId } }));
    if (!row) throw notFound('proposal');
    return row;
  }

  /** The entry's history starts with what was accepted, so what `patch` takes out stays private. */
  async accept(
    change: MemoryChange,
    proposal: MemoryProposal,
    patch: object,
  ): Promise<MemoryEntry> {
    await this.settle(change.prisma, proposal, 'accepted');
    const proposed = { ...proposal, ownerId: proposal.personId, done: false };
    return this.editor.create(change, patched(proposed, patch), proposal.runId);
  }

  dismiss(proposal: MemoryProposal): Promise<void> {
    return this.settle(this.database.prisma, proposal, 'dismissed');
  }

  private async settle(prisma: Prisma.TransactionClient, { id }: MemoryProposal, status: string) {
    const where = { id, status: 'pending' };
    const { count } = await prisma.memoryProposal.updateMany({ where, data: { status } });
    if (count > 0) return;
    throw new WaggleError('CONFLICT', 'This proposal has already been accepted or dismissed.');
  }

  private get table() {
    return this.database.prisma.memoryProposal;
  }
}

import { Injectable } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { newId, Settings, type Prisma } from '@waggle/platform';
import { hashOf, patched, readContent, type Content } from './content.js';
import type { MemoryEntry } from './entries.js';

const SHELF_ENTRIES = 200;

export type MemoryAction =
  'created' | 'accepted' | 'updated' | 'deleted' | 'restored' | 'pinned' | 'unpinned';

/** A transaction in which no other change to the workspace's memory can be under way. */
export interface MemoryChange {
  prisma: Prisma.TransactionClient;
  workspaceId: string;
  authorId: string;
  canOwn: (personId: string) => boolean;
  /** Called for each revision that is written. */
  audit: (action: MemoryAction, entry: MemoryEntry) => void;
}

type State = Content & Pick<MemoryEntry, 'pinned' | 'deleted'>;

function conflict(message: string): never {
  throw new WaggleError('CONFLICT', message);
}

/** The fields that an entry shares with its revision. */
function stamp(change: MemoryChange, state: State, revision: number, sourceRunId?: string) {
  const { kind, text, ownerId, dueOn, done, pinned, deleted } = state;
  return {
    ...{ kind, text, ownerId, dueOn, done, pinned, deleted },
    revision,
    contentHash: hashOf(state),
    authorId: change.authorId,
    sourceRunId: sourceRunId ?? null,
    at: new Date(),
  };
}

/** Each change is the entry's next revision. One that changes nothing makes none. */
@Injectable()
export class MemoryEditor {
  constructor(private readonly settings: Settings) {}

  async lock(prisma: Prisma.TransactionClient, workspaceId: string): Promise<void> {
    await prisma.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`waggle.memory.${workspaceId}`}))`;
  }

  async create(change: MemoryChange, given: unknown, sourceRunId?: string): Promise<MemoryEntry> {
    const { prisma, workspaceId } = change;
    const state = { ...this.read(change, given), pinned: false, deleted: false };
    const shelf = await this.openShelf(change);
    await this.checkRoom(change, shelf);
    const action = sourceRunId ? 'accepted' : 'created';
    const fields = stamp(change, state, 1, sourceRunId);
    const revisions = { create: { ...fields, action } };
    const data = { id: newId(), workspaceId, shelf, ...fields, revisions };
    const entry = await prisma.memoryEntry.create({ data });
    change.audit(action, entry);
    return entry;
  }

  update(change: MemoryChange, entry: MemoryEntry, patch: object): Promise<MemoryEntry> {
    if (entry.deleted) conflict('This entry has been deleted. Restore it first.');
    return this.revise(change, entry, 'updated', this.read(change, patched(entry, patch), entry));
  }

  /** It loses its pin, so that restoring it never puts it back into prompts. */
  delete(change: MemoryChange, entry: MemoryEntry): Promise<MemoryEntry> {
    return this.revise(change, entry, 'deleted', { deleted: true, pinned: false });
  }

  /** Brings a deleted entry back, and with `revision` also what that revision said. */
  async restore(change: MemoryChange, entry: MemoryEntry, revision?: number | null) {
    const where = { entryId_revision: { entryId: entry.id, revision: revision ?? entry.revision } };
    const earlier = await change.prisma.memoryRevision.findUnique({ where });
    if (!earlier) throw notFound('revision');
    if (entry.deleted) await this.checkRoom(change, await this.openShelf(change));
    const { kind, text, ownerId, dueOn, done } = earlier;
    const state = { kind, text, ownerId, dueOn, done, deleted: false };
    return this.revise(change, entry, 'restored', state);
  }

  pin(change: MemoryChange, entry: MemoryEntry, pinned: boolean): Promise<MemoryEntry> {
    if (entry.deleted) conflict('This entry has been deleted. Restore it first.');
    return this.revise(change, entry, pinned ? 'pinned' : 'unpinned', { pinned });
  }

  private read({ canOwn }: MemoryChange, given: unknown, before?: Content): Content {
    const content = readContent(given, this.settings.WAGGLE_MEMORY_ENTRY_CHARS);
    const { ownerId } = content;
    if (ownerId && ownerId !== before?.ownerId && !canOwn(ownerId)) {
      throw new WaggleError('BAD_USER_INPUT', 'The owner must be a member of the workspace.');
    }
    return content;
  }

  private async revise(
    change: MemoryChange,
    before: MemoryEntry,
    action: MemoryAction,
    changed: Partial<State>,
  ): Promise<MemoryEntry> {
    const fields = stamp(change, { ...before, ...changed }, before.revision + 1);
    const compared = ['contentHash', 'pinned', 'deleted'] as const;
    if (compared.every((field) => fields[field] === before[field])) return before;
    if (fields.pinned) await this.checkPinned(change, before.id, fields.text);
    const entry = await change.prisma.memoryEntry.update({
      where: { id: before.id },
      data: { ...fields, revisions: { create: { ...fields, action } } },
    });
    change.audit(action, entry);
    return entry;
  }

  private async openShelf({ prisma, workspaceId }: MemoryChange): Promise<number> {
    const last = await prisma.memoryEntry.findFirst({
      where: { workspaceId },
      orderBy: { shelf: 'desc' },
      select: { shelf: true },
    });
    const shelf = last?.shelf ?? 0;
    const held = await prisma.memoryEntry.count({ where: { workspaceId, shelf } });
    return held < SHELF_ENTRIES ? shelf : shelf + 1;
  }

  /** Counts only once the shelves could hold that many. */
  private async checkRoom({ prisma, workspaceId }: MemoryChange, shelf: number): Promise<void> {
    const limit = this.settings.WAGGLE_MEMORY_ENTRIES;
    if ((shelf + 1) * SHELF_ENTRIES <= limit) return;
    if ((await prisma.memoryEntry.count({ where: { workspaceId, deleted: false } })) < limit)
      return;
    conflict(`A workspace can have ${limit} entries (WAGGLE_MEMORY_ENTRIES). Delete some first.`);
  }

  private async checkPinned({ prisma, workspaceId }: MemoryChange, id: string, text: string) {
    const others = await prisma.memoryEntry.findMany({
      where: { workspaceId, pinned: true, id: { not: id } },
      select: { text: true },
    });
    const chars = others.reduce((sum, other) => sum + other.text.length, text.length);
    const limit = this.settings.WAGGLE_MEMORY_PINNED_CHARS;
    if (chars <= limit) return;
    conflict(
      `Pinned entries would have ${chars} characters together, and can have ${limit}. Unpin or shorten one.`,
    );
  }
}

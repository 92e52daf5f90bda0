import { Injectable } from '@nestjs/common';
import { Changes, Policies, roleIn, Usernames, type Caller } from '@waggle/access';
import { notFound, WaggleError } from '@waggle/contracts';
import {
  MemoryDigests,
  MemoryEditor,
  MemoryEntries,
  type MemoryChange,
  type MemoryEntry,
} from '@waggle/knowledge';

type Work = (change: MemoryChange) => Promise<MemoryEntry>;

/** Viewers read entries, members change them, and only admins touch what is in every prompt. */
@Injectable()
export class MemoryAccess {
  constructor(
    private readonly entries: MemoryEntries,
    private readonly editor: MemoryEditor,
    private readonly digests: MemoryDigests,
    private readonly changes: Changes,
    private readonly policies: Policies,
    private readonly usernames: Usernames,
  ) {}

  async entry(caller: Caller, id: string): Promise<MemoryEntry> {
    const entry = await this.entries.get(id);
    const role = caller.memberships.find((each) => each.workspaceId === entry.workspaceId)?.role;
    if (!role || (entry.deleted && role === 'VIEWER')) throw notFound('memory entry');
    return entry;
  }

  async present<Row extends Pick<MemoryEntry, 'authorId' | 'ownerId'>>(row: Row) {
    const [author, owner] = await Promise.all([
      this.usernames.of(row.authorId),
      row.ownerId && this.usernames.of(row.ownerId),
    ]);
    return { ...row, author, owner };
  }

  /** Commits with its audit entry, which holds the content's hash and none of its words. */
  async change(caller: Caller, workspaceId: string, work: Work) {
    roleIn(caller, workspaceId, 'MEMBER');
    const { members } = await this.policies.of(workspaceId);
    const commit = () =>
      this.changes.quietly(async ({ prisma, audit }) => {
        await this.editor.lock(prisma, workspaceId);
        return work({
          prisma,
          workspaceId,
          authorId: caller.id,
          canOwn: (personId) => members.has(personId),
          audit: (action, { id, revision, contentHash }) =>
            audit({
              workspaceId,
              actorId: caller.id,
              action: `memory.${action}`,
              subject: id,
              details: { revision, contentHash },
            }),
        });
      });
    return this.present(await this.digests.announcing(workspaceId, commit));
  }

  async revise(
    caller: Caller,
    id: string,
    expectedRevision: number,
    work: (change: MemoryChange, entry: MemoryEntry) => Promise<MemoryEntry>,
  ) {
    const { workspaceId } = await this.entry(caller, id);
    return this.change(caller, workspaceId, async (change) => {
      const entry = await change.prisma.memoryEntry.findUniqueOrThrow({ where: { id } });
      if (entry.pinned) roleIn(caller, workspaceId, 'ADMIN');
      if (entry.revision !== expectedRevision) throw new Outdated(entry);
      return work(change, entry);
    }).catch(async (error: unknown) => {
      throw error instanceof Outdated ? await this.conflictOver(error.entry) : error;
    });
  }

  private async conflictOver(entry: MemoryEntry): Promise<WaggleError> {
    const { workspaceId, shelf, authorId, ...shown } = await this.present(entry);
    const message = `This entry has changed: ${shown.author} saved revision ${shown.revision}. Read that, and then make your change again.`;
    const current = { ...shown, kind: shown.kind.toUpperCase() };
    return new WaggleError('CONFLICT', message, { extensions: { current } });
  }
}

/** Ends the transaction before names are looked up, which takes another connection. */
class Outdated extends Error {
  constructor(readonly entry: MemoryEntry) {
    super('The entry has a later revision.');
  }
}

import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { WaggleError, type ChangedFile } from '@waggle/contracts';
import { Blobs, Database, newId, type Prisma } from '@waggle/platform';

export interface Worktree extends Omit<Prisma.WorktreeModel, 'files'> {
  files: ChangedFile[];
}
export type WorktreeKey = Pick<Worktree, 'conversationId' | 'folderId'>;

const PARTS = ['patch', 'pack'] as const;
type Part = (typeof PARTS)[number];

function blobKey({ revision }: Worktree, part: Part): string {
  return `worktrees/${revision}.${part}`;
}

/** The truth about conversations' worktrees. What tool-runners have on disk is built from it. */
@Injectable()
export class StoredWorktrees {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  async of(conversationId: string): Promise<Worktree[]> {
    const query = { where: { conversationId }, orderBy: { folderId: 'asc' } } as const;
    const rows = await this.database.prisma.worktree.findMany(query);
    return rows.map((row) => ({ ...row, files: row.files as ChangedFile[] }));
  }

  async find({ conversationId, folderId }: WorktreeKey): Promise<Worktree | undefined> {
    return (await this.of(conversationId)).find((worktree) => worktree.folderId === folderId);
  }

  open(worktree: Worktree, part: Part): Promise<Readable> {
    return this.blobs.get(blobKey(worktree, part));
  }

  /** Takes the place of `before`, unless another tool-runner has been quicker. */
  async save(
    next: Omit<Worktree, 'revision'>,
    parts: Record<Part, Buffer>,
    before?: Worktree,
  ): Promise<Worktree> {
    const data = { ...next, revision: newId() };
    await Promise.all(
      PARTS.map((part) => this.blobs.put(blobKey(data, part), Readable.from([parts[part]]))),
    );
    const { worktree: table } = this.database.prisma;
    const { count } = await (before
      ? table.updateMany({ where: this.exactly(before), data })
      : table.createMany({ data, skipDuplicates: true }));
    const unused = count === 0 ? data : before;
    if (unused) await this.deleteBlobs(unused);
    if (count > 0) return data;
    throw new WaggleError(
      'CONFLICT',
      'Another call changed the worktree first. Make this one again.',
    );
  }

  /** Throws rather than lose changes, unless it is told to discard them. */
  async removeAll(conversationId: string, { discardChanges }: { discardChanges: boolean }) {
    const worktrees = await this.of(conversationId);
    const changed = worktrees.filter(({ files }) => files.length > 0);
    if (changed.length > 0 && !discardChanges) {
      const names = changed.map(({ folderName }) => folderName).join(', ');
      throw new WaggleError(
        'CONFLICT',
        `This conversation has changes to ${names}. Download its patch, and then set discardChanges.`,
      );
    }
    for (const worktree of worktrees) {
      const where = this.exactly(worktree);
      const { count } = await this.database.prisma.worktree.deleteMany({ where });
      if (count === 0) throw new WaggleError('CONFLICT', 'A run has just changed these files.');
      await this.deleteBlobs(worktree);
    }
    return worktrees;
  }

  private exactly({ conversationId, folderId, revision }: Worktree) {
    return { conversationId, folderId, revision };
  }

  private async deleteBlobs(worktree: Worktree): Promise<void> {
    await Promise.all(PARTS.map((part) => this.blobs.delete(blobKey(worktree, part))));
  }
}

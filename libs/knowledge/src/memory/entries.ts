import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Database, isId, type Prisma } from '@waggle/platform';

export type MemoryEntry = Prisma.MemoryEntryModel;

/** What is left out matches all. */
export interface MemoryFilter {
  kind?: string;
  pinned?: boolean;
  done?: boolean;
  deleted: boolean;
}

/** Reads entries. The caller has checked who may see them. */
@Injectable()
export class MemoryEntries {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<MemoryEntry> {
    const row = isId(id) && (await this.database.prisma.memoryEntry.findUnique({ where: { id } }));
    if (!row) throw notFound('memory entry');
    return row;
  }

  /** Newest first. */
  list(workspaceId: string, filter: MemoryFilter, limit: number, before?: string) {
    return this.database.prisma.memoryEntry.findMany({
      where: { workspaceId, ...filter, id: { lt: before } },
      orderBy: { id: 'desc' },
      take: limit,
    });
  }

  /** Newest first. */
  revisions(entryId: string, before: number, limit: number) {
    return this.database.prisma.memoryRevision.findMany({
      where: { entryId, revision: { lt: before } },
      orderBy: { revision: 'desc' },
      take: limit,
    });
  }
}

import { Args, ID, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { MemoryEntries, MemorySearch } from '@waggle/knowledge';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  idCursor,
  LAST_ID,
  numberCursor,
  paged,
  type After,
  type Page,
} from '../runs/paging.js';
import { MemoryAccess } from './memory-access.js';
import {
  MemoryEntry,
  MemoryEntryPage,
  MemoryFilter,
  MemoryRevisionPage,
  type MemoryRevision,
} from './memory.types.js';

/** How far a search can be paged. */
const MAX_MATCHES = 2000;

@Resolver()
export class MemoryResolver {
  constructor(
    private readonly access: MemoryAccess,
    private readonly entries: MemoryEntries,
    private readonly search: MemorySearch,
  ) {}

  @Allow('signedIn')
  @Query(() => MemoryEntryPage, { description: 'Newest first, or with a query the best first.' })
  async memoryEntries(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('query', { type: () => String, nullable: true }) query: string | null | undefined,
    @Args('filter', { type: () => MemoryFilter, nullable: true }) given: MemoryFilter | null,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<MemoryEntry>> {
    const filter = {
      kind: given?.kind ?? undefined,
      pinned: given?.pinned ?? undefined,
      done: given?.done ?? undefined,
      deleted: given?.deleted ?? false,
    };
    roleIn(caller, workspaceId, filter.deleted ? 'MEMBER' : 'VIEWER');
    const skip = query?.trim() ? numberCursor(after, 0, MAX_MATCHES) : undefined;
    const { items, next } = await paged(
      first,
      (limit) =>
        query && skip !== undefined
          ? this.search.find(workspaceId, query, filter, {
              skip,
              limit: Math.min(limit, MAX_MATCHES - skip),
            })
          : this.entries.list(workspaceId, filter, limit, idCursor(after, LAST_ID)),
      ({ id }) => (skip === undefined ? id : skip + first),
    );
    return { items: await Promise.all(items.map((entry) => this.access.present(entry))), next };
  }

  @Allow('signedIn')
  @Query(() => MemoryEntry)
  async memoryEntry(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<MemoryEntry> {
    return this.access.present(await this.access.entry(caller, id));
  }

  @Allow('signedIn')
  @Query(() => MemoryRevisionPage, { description: 'For members. Newest first.' })
  async memoryRevisions(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @First(30) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<MemoryRevision>> {
    const entry = await this.access.entry(caller, id);
    roleIn(caller, entry.workspaceId, 'MEMBER');
    const { items, next } = await paged(
      first,
      (limit) => this.entries.revisions(id, numberCursor(after, entry.revision + 1), limit),
      ({ revision }) => revision,
    );
    return { items: await Promise.all(items.map((each) => this.access.present(each))), next };
  }
}

import { Injectable } from '@nestjs/common';
import { terms, WaggleError } from '@waggle/contracts';
import { Database, Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { bucketIn, bucketsOf, indexSegment, type Segment } from '../search/postings.js';
import { rank } from '../search/rank.js';
import type { MemoryEntry, MemoryFilter } from './entries.js';

const FILTERS = ['kind', 'pinned', 'done', 'deleted'] as const;
const ID_BYTES = 60;

/** Any change to a shelf raises the sum of its revisions, so no replica can hold a stale one. */
const SHELVES = `
  SELECT shelf, sum(revision)::int AS version FROM memory_entries
  WHERE workspace_id = $1 GROUP BY shelf ORDER BY shelf DESC`;

type Indexed = Pick<MemoryEntry, 'id' | 'text' | (typeof FILTERS)[number]>;

/** The entries of a shelf that every filter treats alike. A passage's start is its place in `ids`. */
interface Group {
  traits: Required<MemoryFilter>;
  ids: string[];
  segment: Segment;
}

interface Shelf {
  version: number;
  groups: Group[];
}

function groupsOf(entries: Indexed[]): Group[] {
  const alike = new Map<string, [Indexed, ...Indexed[]]>();
  for (const entry of entries) {
    const key = FILTERS.map((field) => entry[field]).join();
    if (!alike.get(key)?.push(entry)) alike.set(key, [entry]);
  }
  return [...alike.values()].map((members) => {
    const [{ id, text, ...traits }] = members;
    const segment = indexSegment(members.map(({ text }, start) => ({ text, start })));
    return { traits, ids: members.map(({ id }) => id), segment: { ...segment, passages: [] } };
  });
}

function sizeOf({ groups }: Shelf): number {
  const sizes = groups.map(({ ids, segment: { entries, buckets, ends } }) =>
    [entries, buckets, ends].reduce((sum, part) => sum + part.byteLength, ids.length * ID_BYTES),
  );
  return sizes.reduce((sum, size) => sum + size, 1);
}

/** Ranks entries as passages are ranked, from an index that each process builds for itself. */
@Injectable()
export class MemorySearch {
  private readonly shelves: LRUCache<string, Shelf>;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    const maxSize = settings.WAGGLE_MEMORY_INDEX_MB * 2 ** 20;
    this.shelves = new LRUCache({ maxSize, sizeCalculation: sizeOf });
  }

  /** The best first. */
  async find(
    workspaceId: string,
    query: string,
    filter: MemoryFilter,
    { limit, skip = 0 }: { limit: number; skip?: number },
  ): Promise<MemoryEntry[]> {
    const maxChars = this.settings.WAGGLE_MAX_QUERY_CHARS;
    if (query.length > maxChars) {
      throw new WaggleError('BAD_USER_INPUT', `Give a query of up to ${maxChars} characters.`);
    }
    const queryTerms = terms(query);
    const buckets = bucketsOf(queryTerms);
    const searched = (await this.groupsIn(workspaceId))
      .filter(({ traits }) => FILTERS.every((by) => (filter[by] ?? traits[by]) === traits[by]))
      .map(({ ids, segment }) => ({
        ids,
        passageCount: ids.length,
        termCount: segment.termCount,
        buckets: buckets.flatMap((bucket) => bucketIn(segment, bucket)),
      }));
    const best = rank(queryTerms, searched, skip + limit)
      .hits.slice(skip)
      .flatMap(({ holder, place }) => holder.ids[place] ?? []);
    const where = { id: { in: best }, ...filter };
    const rows = await this.database.prisma.memoryEntry.findMany({ where });
    return rows.sort((a, b) => best.indexOf(a.id) - best.indexOf(b.id));
  }

  /** One shelf at a time, so that a first search lets other work in between. */
  private async groupsIn(workspaceId: string): Promise<Group[]> {
    type Row = { shelf: number; version: number };
    const groups: Group[] = [];
    for (const { shelf, version } of await this.database.query<Row>(SHELVES, [workspaceId])) {
      const key = `${workspaceId} ${shelf}`;
      let known = this.shelves.get(key);
      if (known?.version !== version) {
        const entries = await this.database.prisma.memoryEntry.findMany({
          where: { workspaceId, shelf },
          select: { id: true, text: true, kind: true, pinned: true, done: true, deleted: true },
          orderBy: { id: 'desc' },
        });
        known = { version, groups: groupsOf(entries) };
        this.shelves.set(key, known);
      }
      groups.push(...known.groups);
    }
    return groups;
  }
}

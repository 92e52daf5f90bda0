import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { TOOLS_CHANGED } from '@waggle/contracts';
import { Bus, Database, Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { describeEntry, type Content } from './content.js';

const CHANGED = 'memory.changed';
const CACHED_WORKSPACES = 2000;

const LOAD = `
  SELECT EXISTS (SELECT FROM memory_entries WHERE workspace_id = $1) AS "inUse",
    (SELECT coalesce(json_agg(json_build_object('kind', kind, 'text', text, 'ownerId', owner_id,
        'dueOn', due_on, 'done', done) ORDER BY id), '[]')
      FROM memory_entries WHERE workspace_id = $1 AND pinned) AS pinned`;

export interface Pinned {
  /** Oldest first. */
  entries: { kind: string; text: string }[];
  hash: string;
}

interface Digest {
  /** Whether it has ever had an entry. */
  inUse: boolean;
  pinned?: Pinned;
}

/** The little of a workspace's memory that every model call needs, without a query for each. */
@Injectable()
export class MemoryDigests {
  /** Holds the look-ups themselves, so that a flush also drops those that began before it. */
  private readonly cache: LRUCache<string, Promise<Digest>>;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    settings: Settings,
  ) {
    this.cache = new LRUCache({ max: CACHED_WORKSPACES, ttl: settings.WAGGLE_MEMORY_CACHE_MS });
    bus.onReconnect(() => this.cache.clear());
    bus.subscribe<string>(CHANGED, (workspaceId) => this.cache.delete(workspaceId));
  }

  of(workspaceId: string): Promise<Digest> {
    let lookup = this.cache.get(workspaceId);
    if (!lookup) {
      lookup = this.load(workspaceId);
      this.cache.set(workspaceId, lookup);
      lookup.catch(() => this.cache.delete(workspaceId));
    }
    return lookup;
  }

  /** Tells every process once `change` has committed. The first entry brings the search tool. */
  async announcing<Result>(workspaceId: string, change: () => Promise<Result>): Promise<Result> {
    const { inUse } = await this.of(workspaceId);
    const result = await change();
    this.cache.delete(workspaceId);
    this.bus.publish(CHANGED, workspaceId);
    if (!inUse) this.bus.publish(TOOLS_CHANGED, workspaceId);
    return result;
  }

  private async load(workspaceId: string): Promise<Digest> {
    type Row = { inUse: boolean; pinned: Content[] };
    const [row] = await this.database.query<Row>(LOAD, [workspaceId]);
    if (!row?.pinned.length) return { inUse: row?.inUse ?? false };
    const entries = row.pinned.map((entry) => ({ kind: entry.kind, text: describeEntry(entry) }));
    return { inUse: true, pinned: { entries, hash: hash('sha256', JSON.stringify(entries)) } };
  }
}

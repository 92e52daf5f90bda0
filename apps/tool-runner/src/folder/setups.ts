import { Injectable } from '@nestjs/common';
import { Invalidation } from '@waggle/access';
import {
  AttachedFolders,
  RegisteredCommands,
  type AttachedFolder,
  type RegisteredCommand,
} from '@waggle/knowledge';
import { LRUCache } from 'lru-cache';

const CACHE = { max: 2000, ttl: 30_000 };

export interface Setup {
  folders: AttachedFolder[];
  commands: RegisteredCommand[];
}

/** What instance admins have given each workspace, from a cache that every change flushes. */
@Injectable()
export class Setups {
  /** Holds the look-ups themselves, so that a flush also drops those that began before it. */
  private readonly cache = new LRUCache<string, Promise<Setup>>(CACHE);

  constructor(
    private readonly folders: AttachedFolders,
    private readonly commands: RegisteredCommands,
    invalidation: Invalidation,
  ) {
    invalidation.listen(() => this.cache.clear());
  }

  of(workspaceId: string): Promise<Setup> {
    return this.cache.get(workspaceId) ?? this.current(workspaceId);
  }

  /** From PostgreSQL, for whatever cannot be taken back. */
  current(workspaceId: string): Promise<Setup> {
    const lookup = Promise.all([this.folders.of(workspaceId), this.commands.of(workspaceId)]).then(
      ([folders, commands]) => ({ folders, commands }),
    );
    this.cache.set(workspaceId, lookup);
    lookup.catch(() => this.cache.delete(workspaceId));
    return lookup;
  }
}

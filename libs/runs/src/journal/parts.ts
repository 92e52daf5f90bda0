import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '@waggle/platform';
import { LRUCache } from 'lru-cache';

export interface Part {
  hash: string;
  content: string;
}

export function partOf(content: string): Part {
  return { hash: hash('sha256', content, 'base64url'), content };
}

/** Content-addressed text, which events name by its hash. */
@Injectable()
export class Parts {
  private readonly stored = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  constructor(private readonly database: Database) {}

  async put(workspaceId: string, part: Part): Promise<void> {
    const key = `${workspaceId} ${part.hash}`;
    if (this.stored.has(key)) return;
    await this.database.query(
      'INSERT INTO parts (workspace_id, hash, content) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
      [workspaceId, part.hash, part.content],
    );
    this.stored.set(key, true);
  }

  get(workspaceId: string, hashes: string[]): Promise<Part[]> {
    return this.database.query<Part>(
      'SELECT hash, content FROM parts WHERE workspace_id = $1 AND hash = ANY($2)',
      [workspaceId, hashes],
    );
  }
}

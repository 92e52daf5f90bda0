import { Injectable } from '@nestjs/common';
import { Usernames } from '@waggle/access';
import type { Excerpt, ToolResult, ToolScope } from '@waggle/contracts';
import {
  describeEntry,
  MEMORY_KINDS,
  MemoryDigests,
  MemoryEntries,
  MemorySearch,
  type MemoryEntry,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import type { Tool } from '../tools/tool.js';

const input = z.strictObject({
  query: z.string().optional(),
  kind: z.enum(MEMORY_KINDS).optional(),
  done: z.boolean().optional(),
});

@Injectable()
export class SearchMemory implements Tool<typeof input> {
  readonly name = 'search_memory';
  readonly description = "Search the team's saved notes by keywords. No query lists the newest.";
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly digests: MemoryDigests,
    private readonly entries: MemoryEntries,
    private readonly search: MemorySearch,
    private readonly usernames: Usernames,
    private readonly settings: Settings,
  ) {}

  async offered({ workspaceId }: Pick<ToolScope, 'workspaceId'>): Promise<boolean> {
    return (await this.digests.of(workspaceId)).inUse;
  }

  async run(
    { query, ...wanted }: z.output<typeof input>,
    { workspaceId }: ToolScope,
  ): Promise<ToolResult> {
    const filter = { ...wanted, deleted: false };
    const shown = this.settings.WAGGLE_MEMORY_RESULTS;
    const found = await (query?.trim()
      ? this.search.find(workspaceId, query, filter, { limit: shown + 1 })
      : this.entries.list(workspaceId, filter, shown + 1));
    const excerpts = await Promise.all(found.slice(0, shown).map((each) => this.excerptOf(each)));
    const text =
      found.length > shown
        ? `More entries match than these ${shown}.`
        : `Entries found: ${found.length}.`;
    return { ok: true, text, excerpts };
  }

  private async excerptOf(entry: MemoryEntry): Promise<Excerpt> {
    const owner = entry.ownerId ? await this.usernames.of(entry.ownerId) : undefined;
    const day = entry.at.toISOString().slice(0, 10);
    const title = `Memory: ${entry.kind.replace('_', '-')}, ${day}`;
    return { title, text: describeEntry(entry, owner) };
  }
}

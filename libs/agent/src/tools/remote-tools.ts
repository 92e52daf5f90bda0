import { Injectable } from '@nestjs/common';
import {
  TOOLS_CHANGED,
  WaggleError,
  type SkillList,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { Blobs, Bus, unpack } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { SkillShelf } from '../skills/shelf.js';

const LISTINGS = {
  max: 10_000,
  ttl: 30_000,
  allowStaleOnFetchRejection: true,
  ignoreFetchAbort: true,
};
const CACHED_SHELVES = 100;

/** Gives nothing if no tool-runner answered, and a failed result if the request was refused. */
async function answerTo<Reply>(call: Promise<Reply>) {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof WaggleError)) throw error;
    return error.code === 'UNAVAILABLE' ? undefined : ({ ok: false, text: error.message } as const);
  }
}

/** The tool-runner, as an agent reaches it. */
@Injectable()
export class RemoteTools {
  private readonly listings = new LRUCache<string, ToolListing[]>({
    ...LISTINGS,
    fetchMethod: (workspaceId) => this.bus.call('tools.list', { workspaceId }),
  });
  private readonly shelves = new LRUCache<string, SkillShelf>({
    ...LISTINGS,
    fetchMethod: (workspaceId, known) => this.fetchShelf(workspaceId, known),
  });
  /** By version, since most workspaces have the same skills. */
  private readonly sharedShelves = new LRUCache<string, SkillShelf>({ max: CACHED_SHELVES });

  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
  ) {
    const forget = (workspaceId?: string | null) => {
      for (const cache of [this.listings, this.shelves]) {
        if (workspaceId) cache.delete(workspaceId);
        else cache.clear();
      }
    };
    bus.onReconnect(forget);
    bus.subscribe(TOOLS_CHANGED, forget);
  }

  /** The same array for as long as it is cached. */
  async list(workspaceId: string): Promise<ToolListing[] | undefined> {
    const listing = await answerTo(this.listings.fetch(workspaceId));
    return Array.isArray(listing) ? listing : undefined;
  }

  /** The same object for as long as the skills are unchanged. */
  async skills(workspaceId: string): Promise<SkillShelf | undefined> {
    const shelf = await answerTo(this.shelves.fetch(workspaceId));
    return shelf instanceof SkillShelf ? shelf : undefined;
  }

  preview(request: ToolRequest): Promise<ToolPreview | undefined> {
    return answerTo(this.bus.call('tools.preview', request));
  }

  async run(request: ToolRequest): Promise<ToolResult | { claimed: true } | undefined> {
    const reply = await answerTo(this.bus.call('tools.run', request));
    return reply && unpack<ToolResult | { claimed: true }>(this.blobs, reply);
  }

  async start(request: ToolRequest): Promise<{ refusal?: string } | undefined> {
    const reply = await answerTo(this.bus.call('tools.start', request));
    return reply && 'ok' in reply ? { refusal: reply.text } : reply;
  }

  private async fetchShelf(workspaceId: string, known?: SkillShelf) {
    const reply = await this.bus.call('skills.list', { workspaceId, known: known?.version });
    const { version, skills } = await unpack<SkillList>(this.blobs, reply);
    if (!skills) return known;
    const shelf = this.sharedShelves.get(version) ?? new SkillShelf(version, skills);
    this.sharedShelves.set(version, shelf);
    return shelf;
  }
}

import { json } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import {
  TOOLS_CHANGED,
  WaggleError,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { Blobs, Bus } from '@waggle/platform';
import { LRUCache } from 'lru-cache';

const LISTING_TTL_MS = 30_000;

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
    max: 10_000,
    ttl: LISTING_TTL_MS,
    allowStaleOnFetchRejection: true,
    ignoreFetchAbort: true,
    fetchMethod: (workspaceId) => this.bus.call('tools.list', { workspaceId }),
  });

  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
  ) {
    bus.onReconnect(() => this.listings.clear());
    bus.subscribe<string | null>(TOOLS_CHANGED, (workspaceId) =>
      workspaceId ? this.listings.delete(workspaceId) : this.listings.clear(),
    );
  }

  /** The same array for as long as it is cached. */
  async list(workspaceId: string): Promise<ToolListing[] | undefined> {
    const listing = await answerTo(this.listings.fetch(workspaceId));
    return Array.isArray(listing) ? listing : undefined;
  }

  preview(request: ToolRequest): Promise<ToolPreview | undefined> {
    return answerTo(this.bus.call('tools.preview', request));
  }

  async run(request: ToolRequest): Promise<ToolResult | { claimed: true } | undefined> {
    const reply = await answerTo(this.bus.call('tools.run', request));
    if (!reply || !('blob' in reply)) return reply;
    const result = (await json(await this.blobs.get(reply.blob))) as ToolResult;
    await this.blobs.delete(reply.blob);
    return result;
  }

  async start(request: ToolRequest): Promise<{ refusal?: string } | undefined> {
    const reply = await answerTo(this.bus.call('tools.start', request));
    return reply && 'ok' in reply ? { refusal: reply.text } : reply;
  }
}

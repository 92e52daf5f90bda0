import { json } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import {
  WaggleError,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { Blobs, Bus } from '@waggle/platform';
import type { Run } from '@waggle/runs';
import { LRUCache } from 'lru-cache';

type Caller = Pick<Run, 'workspaceId' | 'personId'>;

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
  private readonly listings = new LRUCache<string, ToolListing[], Caller>({
    max: 10_000,
    ttl: LISTING_TTL_MS,
    allowStaleOnFetchRejection: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.bus.call('tools.list', context),
  });

  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
  ) {
    bus.onReconnect(() => this.listings.clear());
  }

  /** The same array for as long as it is cached. */
  async list({ workspaceId, personId }: Caller): Promise<ToolListing[] | undefined> {
    const context = { workspaceId, personId };
    const listing = await answerTo(this.listings.fetch(`${workspaceId} ${personId}`, { context }));
    return Array.isArray(listing) ? listing : undefined;
  }

  preview(request: ToolRequest): Promise<ToolPreview | undefined> {
    return answerTo(this.bus.call('tools.preview', request));
  }

  async run(request: ToolRequest): Promise<ToolResult | undefined> {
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

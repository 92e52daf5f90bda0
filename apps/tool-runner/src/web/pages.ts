import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  pageAsFile,
  ParserCrash,
  Parsers,
  Unreadable,
  type Passage,
  type Summary,
} from '@waggle/knowledge';
import { Log, Queues, Settings } from '@waggle/platform';
import { StoredWeb } from '@waggle/search';

export interface Page extends Summary {
  /** Where the redirects ended. */
  url: string;
  passages: Passage[];
}

/** Fetches and parses pages, and keeps a long one a while, so that its pieces fit together. */
@Injectable()
export class Pages {
  constructor(
    private readonly parsers: Parsers,
    private readonly stored: StoredWeb,
    private readonly queues: Queues,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async fetch(url: URL, stop: AbortSignal): Promise<Page> {
    const { cannotRead, download } = await import('./download.js');
    const { WAGGLE_PAGE_MAX_BYTES: maxBytes, WAGGLE_PAGE_TIMEOUT_MS: timeoutMs } = this.settings;
    const { allowedHosts } = await this.stored.current();
    const allowed = [...(this.settings.WAGGLE_ALLOWED_HOSTS ?? []), ...allowedHosts];
    const fetched = await download(url, { allowed, maxBytes, timeoutMs }, stop);

    const passages: Passage[] = [];
    const late = AbortSignal.timeout(timeoutMs);
    try {
      const summary = await this.parsers.parse(
        { ...pageAsFile(fetched), onSegment: (segment) => void passages.push(...segment.passages) },
        AbortSignal.any([late, stop]),
      );
      return { ...summary, url: fetched.url, passages };
    } catch (error) {
      if (error instanceof Unreadable || error instanceof ParserCrash)
        throw cannotRead(error.message);
      if (!late.aborted && !stop.aborted) throw error;
      throw cannotRead(`It was not parsed within ${timeoutMs / 1000} s (WAGGLE_PAGE_TIMEOUT_MS).`);
    }
  }

  /** Without Redis, the page is fetched again. */
  async keep(conversationId: string, asked: URL, page: Page): Promise<void> {
    const { redis } = this.queues;
    const ms = this.settings.WAGGLE_PAGE_KEEP_MS;
    const key = keyOf(conversationId, page.url);
    await Promise.all([
      redis.set(key, JSON.stringify(page), 'PX', ms),
      ...[asked.href, page.url].map((url) =>
        redis.set(`${keyOf(conversationId, url)}:at`, key, 'PX', ms),
      ),
    ]).catch((error: unknown) => this.log.warn('Could not keep a page', { error }));
  }

  /** By the URL that was asked for, or the one that it led to. */
  async kept(conversationId: string, url: URL): Promise<Page | undefined> {
    const get = (key: string) => this.queues.redis.get(key).catch(() => null);
    const key = await get(`${keyOf(conversationId, url.href)}:at`);
    const json = key && (await get(key));
    return json ? (JSON.parse(json) as Page) : undefined;
  }
}

function keyOf(conversationId: string, url: string): string {
  return `page:${conversationId}:${hash('sha256', url, 'base64url')}`;
}

import { WaggleError } from '@waggle/contracts';
import type { Download } from '@waggle/knowledge';
import {
  causeOf,
  fetchThrough,
  guardedDispatcher,
  readUpTo,
  type GuardOptions,
} from '@waggle/platform/outgoing';

const HEADERS = {
  accept: 'text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.5',
  'user-agent': 'Mozilla/5.0 (compatible; Waggle)',
};
const NEVER_TEXT = /^(?:image|audio|video|font)\//i;

export interface Limits extends GuardOptions {
  maxBytes: number;
  timeoutMs: number;
}

export function cannotRead(cause: string): WaggleError {
  return new WaggleError('CONFLICT', `Cannot read the page. ${cause}`);
}

async function bodyOf(response: Response, maxBytes: number): Promise<Download> {
  const { ok, status, headers, url } = response;
  const contentType = headers.get('content-type') ?? '';
  if (!ok) throw cannotRead(`The site answered HTTP ${status}.`);
  if (NEVER_TEXT.test(contentType)) throw cannotRead('It is a picture, sound or video, not text.');
  const announced = Number(headers.get('content-length'));
  const bytes = announced > maxBytes ? undefined : await readUpTo(response, maxBytes);
  if (!bytes) throw cannotRead(`It has more than ${maxBytes} bytes (WAGGLE_PAGE_MAX_BYTES).`);
  return { url, contentType, bytes };
}

/** One GET, and its redirects, with no cookie or referrer. Its connections end with it. */
export async function download(url: URL, limits: Limits, stop: AbortSignal): Promise<Download> {
  const dispatcher = guardedDispatcher(limits);
  const late = AbortSignal.timeout(limits.timeoutMs);
  try {
    const init = { headers: HEADERS, signal: AbortSignal.any([late, stop]) };
    return await bodyOf(await fetchThrough(dispatcher)(url, init), limits.maxBytes);
  } catch (error) {
    if (error instanceof WaggleError) throw error;
    throw cannotRead(
      late.aborted
        ? `It did not arrive within ${limits.timeoutMs / 1000} s (WAGGLE_PAGE_TIMEOUT_MS).`
        : `The request failed (${causeOf(error).slice(0, 200)}).`,
    );
  } finally {
    await dispatcher.destroy();
  }
}

import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

/** Whatever it holds, a browser saves it, and would run none of it if made to open it. */
const INERT = {
  'Content-Type': 'application/octet-stream',
  'Content-Security-Policy': "sandbox; default-src 'none'",
  'Cache-Control': 'no-store',
};

export async function sendDownload(
  response: Response,
  { name, bytes }: { name: string; bytes?: number | bigint },
  content: AsyncIterable<Uint8Array>,
): Promise<void> {
  response.attachment(name).set(INERT);
  if (bytes !== undefined) response.set('Content-Length', String(bytes));
  // A download that breaks off has nobody left to tell.
  await pipeline(content, response).catch(() => undefined);
}

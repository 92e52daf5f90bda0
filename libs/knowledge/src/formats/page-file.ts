import { Readable } from 'node:stream';

/** What a site answered. `url` is where its redirects ended. */
export interface Download {
  url: string;
  contentType: string;
  bytes: Buffer;
}

/** No upload and no file of a folder can have this name. */
export const PAGE_FILE = '/page';

/** A download as a parser takes it: a line of JSON with its URL and type, and then its bytes. */
export function pageAsFile({ bytes, ...head }: Download) {
  const chunks = [Buffer.from(`${JSON.stringify(head)}\n`), bytes];
  return { name: PAGE_FILE, open: () => Promise.resolve(Readable.from(chunks)) };
}

export function downloadIn(file: Buffer): Download {
  const end = file.indexOf('\n');
  const head = JSON.parse(file.toString('utf8', 0, end)) as Omit<Download, 'bytes'>;
  return { ...head, bytes: file.subarray(end + 1) };
}

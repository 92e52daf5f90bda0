import { dirname, join, posix, relative } from 'node:path';
import type { Entry, Folder } from '../folder/folder.js';
import { bytesHoldPrivateKey } from '../folder/secrets.js';

/** More than a key's first line takes, in any encoding. */
const OVERLAP_BYTES = 256;

export class HoldsKey extends Error {}

/** Throws `HoldsKey` before it gives the chunk in which a private key starts. */
export async function* contentOf(folder: Folder, file: Entry): AsyncGenerator<Buffer> {
  let tail = '';
  for await (const chunk of (await folder.open(file)) as AsyncIterable<Buffer>) {
    const text = tail + chunk.toString('latin1');
    if (bytesHoldPrivateKey(text)) throw new HoldsKey();
    tail = text.slice(-OVERLAP_BYTES);
    yield chunk;
  }
}

/** Where an entry of `parent` points if it is a link, as a path that stays inside the folder. */
export function linkTarget(parent: Entry, { path, realPath }: Entry): string | undefined {
  const place = join(parent.realPath, posix.basename(path));
  return place === realPath ? undefined : relative(dirname(place), realPath) || '.';
}

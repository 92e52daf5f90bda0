import { finished } from 'node:stream/promises';
import { messageOf } from '@waggle/contracts';
import type { Entry } from 'yauzl';
import { Unreadable } from './format.js';

export function isZip(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === '504b0304';
}

/** What old and encrypted Office files are. */
export function isCompoundFile(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === 'd0cf11e0';
}

/** Gives the names in an archive, if it is whole and unpacks to no more than the limit. */
export async function checkUnpackedSize(
  bytes: Buffer,
  limit: number,
  damaged: (cause: string) => Unreadable,
): Promise<string[]> {
  const { fromBufferPromise } = await import('yauzl');
  try {
    const zip = await fromBufferPromise(bytes);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    if (entries.some((entry) => entry.isEncrypted())) {
      throw new Unreadable('The file is encrypted with a password. Save a copy without one.');
    }
    const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    if (size > limit) {
      throw new Unreadable(
        `The file unpacks to ${size} bytes, and the limit is ${limit}. Split it, or raise WAGGLE_MAX_UNPACKED_BYTES.`,
      );
    }
    // A stated size may be false. Its stream fails as soon as it gives more.
    for (const entry of entries) await finished((await zip.openReadStreamPromise(entry)).resume());
    return entries.map(({ fileName }) => fileName);
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged(messageOf(error).replace(/\..*/s, ''));
  }
}

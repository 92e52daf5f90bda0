import { finished } from 'node:stream/promises';
import { messageOf } from '@waggle/contracts';
import type { Entry } from 'yauzl';
import { Unreadable } from './format.js';

export function isZip(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
}

/** Whether this is a compound file, as old and encrypted Office files are, with such a stream. */
export function hasStream(bytes: Buffer, name: string): boolean {
  return bytes.toString('hex', 0, 4) === 'd0cf11e0' && bytes.includes(`${name}\0`, 0, 'utf16le');
}

/** Gives the names in a ZIP archive, if it is whole and unpacks to no more than the limit. */
export async function checkArchive(bytes: Buffer, maxBytes: number): Promise<string[]> {
  const { fromBufferPromise } = await import('yauzl');
  try {
    const archive = await fromBufferPromise(bytes);
    const entries: Entry[] = [];
    for await (const entry of archive.eachEntry()) entries.push(entry);
    if (entries.some((entry) => entry.isEncrypted())) {
      throw new Unreadable('The file is encrypted. Save a copy without a password.');
    }
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > maxBytes) {
      throw new Unreadable(
        `The file unpacks to more than ${maxBytes} bytes. Split it, or raise WAGGLE_MAX_UNPACKED_BYTES.`,
      );
    }
    // A stated size may be false. Its stream fails as soon as it gives more.
    for (const entry of entries)
      await finished((await archive.openReadStreamPromise(entry)).resume());
    return entries.map(({ fileName }) => fileName);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    const [cause] = messageOf(error).split('. ');
    throw new Unreadable(`The file is damaged (${cause}). Download or save it again.`);
  }
}

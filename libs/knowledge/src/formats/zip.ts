import { promisify } from 'node:util';
import { messageOf } from '@waggle/contracts';
import type { Entry, ZipFile } from 'yauzl';
import { Unreadable } from './format.js';

async function unpackedSize(bytes: Buffer): Promise<number> {
  const { default: yauzl } = await import('yauzl');
  const zip = await promisify<Buffer, ZipFile>(yauzl.fromBuffer)(bytes);
  let size = 0;
  zip.on('entry', ({ uncompressedSize }: Entry) => (size += uncompressedSize));
  return new Promise((resolve, reject) => zip.on('end', () => resolve(size)).on('error', reject));
}

/** Goes by the sizes that the archive states. One that understates them meets the memory limit. */
export async function checkUnpackedSize(
  bytes: Buffer,
  limit: number,
  damaged: (cause: string) => Unreadable,
): Promise<void> {
  const size = await unpackedSize(bytes).catch((error: unknown) => {
    throw damaged(messageOf(error).replace(/\..*/s, ''));
  });
  if (size <= limit) return;
  throw new Unreadable(
    `The file unpacks to ${size} bytes, and the limit is ${limit}. Split it, or raise WAGGLE_MAX_UNPACKED_BYTES.`,
  );
}

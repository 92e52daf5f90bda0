import { constants } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { messageOf, WaggleError } from '@waggle/contracts';
import { decodeSmallText } from '@waggle/knowledge';
import { Bundle, fileOf, type BundleFile } from './bundle.js';
import {
  checkDistinct,
  checkSize,
  isLitter,
  refusal,
  storablePath,
  type BundleLimits,
} from './paths.js';

export function isZip(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 2) === 'PK';
}

async function filesIn(
  bytes: Buffer,
  limits: BundleLimits,
  skips: typeof isLitter,
): Promise<BundleFile[]> {
  const { default: yauzl } = await import('yauzl');
  // An entry that unpacks to more than it declares is cut off, so the declared sizes can be summed.
  const options = { decodeStrings: false, validateEntrySizes: true };
  const zip = await yauzl.fromBufferPromise(bytes, options);
  checkSize(zip.entryCount, 0, limits);

  const files: BundleFile[] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    // Archivers use the system's code page, or UTF-8 without saying so.
    const name = await decodeSmallText(entry.fileNameRaw);
    if (/[/\\]$/.test(name)) continue;
    const path = storablePath(name);
    if (skips(path)) continue;
    const type = (entry.externalFileAttributes >>> 16) & constants.S_IFMT;
    if (type === constants.S_IFLNK) throw refusal(`${path} is a link. Pack the file itself.`);
    if (entry.isEncrypted()) throw refusal('The zip has a password. Pack it without one.');
    checkSize(files.length, (total += entry.uncompressedSize), limits);
    files.push(fileOf(path, await buffer(await zip.openReadStreamPromise(entry))));
  }
  return files;
}

/** Unpacks into memory, all or nothing. No path of the result leads out, and none is a link. */
export async function unzip(
  bytes: Buffer,
  limits: BundleLimits,
  skips = isLitter,
): Promise<Bundle> {
  const files = await filesIn(bytes, limits, skips).catch((error: unknown) => {
    if (error instanceof WaggleError) throw error;
    throw refusal(`The zip cannot be read (${messageOf(error)}). Pack it again.`);
  });
  checkDistinct(files);
  return new Bundle(files);
}

import { posix } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { foldersAbove, type BundleFile } from './bundle.js';

export type BundleLimits = Pick<Settings, 'WAGGLE_BUNDLE_MAX_BYTES' | 'WAGGLE_BUNDLE_MAX_FILES'>;

/** What file systems can hold. */
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 1024;

/** Hidden files, and what archivers, editors and interpreters leave behind. */
const LITTER = /^[.#]|~$|^(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/;

export function refusal(message: string): WaggleError {
  return new WaggleError('BAD_USER_INPUT', message);
}

export function isLitter(path: string): boolean {
  return path.split('/').some((name) => LITTER.test(name));
}

/** A path as people and archivers write it, in a bundle's form. Nothing if it leads out. */
export function innerPath(written: string): string | undefined {
  const path = posix.normalize(written.normalize('NFC').replaceAll('\\', '/'));
  if (/^(\/|[a-z]:|~\/|\.\.(\/|$))/i.test(path)) return undefined;
  return path.replace(/\/$/, '').replace(/^\.$/, '');
}

/** The same for a file that is to be stored, and may be written below any folder. Or it throws. */
export function storablePath(written: string): string {
  const path = innerPath(written);
  const shown = JSON.stringify(written.slice(0, 200));
  if (path === undefined) throw refusal(`The path ${shown} leads out of its folder.`);
  const isLong = (text: string, bytes: number) => Buffer.byteLength(text) > bytes;
  const tooLong =
    isLong(path, MAX_PATH_BYTES) || path.split('/').some((name) => isLong(name, MAX_NAME_BYTES));
  if (!path || tooLong || /[\p{Cc}\p{Cs}]/u.test(path)) {
    throw refusal(`${shown} cannot be the name of a file. Rename it.`);
  }
  return path;
}

export function checkSize(count: number, bytes: number, limits: BundleLimits): void {
  const { WAGGLE_BUNDLE_MAX_FILES: maxFiles, WAGGLE_BUNDLE_MAX_BYTES: maxBytes } = limits;
  if (count > maxFiles) {
    throw refusal(`It holds more than ${maxFiles} files (WAGGLE_BUNDLE_MAX_FILES).`);
  }
  if (bytes > maxBytes) {
    throw refusal(`Its files take more than ${maxBytes} bytes (WAGGLE_BUNDLE_MAX_BYTES).`);
  }
}

export function checkTotal(files: BundleFile[], limits: BundleLimits): void {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  checkSize(files.length, bytes, limits);
}

/** Refuses files that could not lie side by side on every disk, of which some ignore case. */
export function checkDistinct(files: BundleFile[]): void {
  const taken = new Set(files.flatMap(({ path }) => foldersAbove(path.toLowerCase())));
  for (const { path } of files) {
    if (taken.has(path.toLowerCase())) throw refusal(`The name ${path} is used twice.`);
    taken.add(path.toLowerCase());
  }
}

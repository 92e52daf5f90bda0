import { Unreadable, decodeSmallText } from '@waggle/knowledge';
import { WaggleError } from '@waggle/contracts';
import { LRUCache } from 'lru-cache';
import type { BundleFile } from '../bundles/bundle.js';
import { diskFault } from '../bundles/disk.js';
import { refusal } from '../bundles/paths.js';
import type { FrontMatter } from './front-matter.js';
import { Schema } from './schema.js';

/** A contract or a schema is meant for a prompt, which holds far less. */
const MAX_BYTES = 256 * 1024;
const CACHED_BYTES = 32 * 2 ** 20;

/** Whether the files are to blame, and not a server, so that reading them again would not help. */
export function isFault(error: unknown): error is WaggleError {
  return error instanceof WaggleError && error.code === 'BAD_USER_INPUT';
}

export async function textOf(file: BundleFile): Promise<string> {
  try {
    return await decodeSmallText(await file.read());
  } catch (error) {
    if (error instanceof Unreadable) throw refusal('It holds binary data, not text.');
    const isOnDisk = (error as NodeJS.ErrnoException).path !== undefined;
    throw isOnDisk ? refusal(diskFault(error)) : error;
  }
}

/** So a change to one skill of many costs the reading of that one. */
function cached<Parsed extends object>(parse: (text: string) => Parsed | Promise<Parsed>) {
  const known = new LRUCache<string, Parsed>({ maxSize: CACHED_BYTES });
  return async (file: BundleFile): Promise<Parsed> => {
    if (file.size > MAX_BYTES) throw refusal(`It is larger than ${MAX_BYTES / 1024} KB.`);
    const parsed = known.get(file.id) ?? (await parse(await textOf(file)));
    known.set(file.id, parsed, { size: file.size + 1 });
    return parsed;
  };
}

export const frontMatterOf = cached<FrontMatter>(async (text) =>
  (await import('./front-matter.js')).readFrontMatter(text),
);

export const schemaOf = cached((text) => new Schema(text));

/** Nothing if it has none that can be read. */
export function fieldsOf(file: BundleFile): Promise<FrontMatter['fields'] | undefined> {
  return frontMatterOf(file).then(
    ({ fields }) => fields,
    (error: unknown) => {
      if (!isFault(error)) throw error;
      return undefined;
    },
  );
}

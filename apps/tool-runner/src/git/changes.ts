import type { ChangedFile } from '@waggle/contracts';
import { bytesHoldPrivateKey } from '../folder/secrets.js';
import { readable, type Repository } from './repository.js';

const DIFF = ['diff-tree', '-r', '--no-renames', '--no-ext-diff', '--no-textconv'];
const RECORD = /:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]*)\0/g;
const KINDS: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted' };

export interface Changes {
  files: ChangedFile[];
  patch: Buffer;
}

/** Neither a missing file nor a submodule has content. */
function isBlob(mode = ''): boolean {
  return /^1[02]/.test(mode);
}

async function keysAmong(repository: Repository, blobs: string[]): Promise<Set<string>> {
  const keys = new Set<string>();
  if (blobs.length === 0) return keys;
  const all = await repository.git(['cat-file', '--batch'], { input: `${blobs.join('\n')}\n` });
  let at = 0;
  for (const blob of blobs) {
    const start = all.indexOf('\n', at) + 1;
    const end = start + Number(all.toString('latin1', at, start).split(' ')[2]);
    if (bytesHoldPrivateKey(all.toString('latin1', start, end))) keys.add(blob);
    at = end + 1;
  }
  return keys;
}

/** One piece for each file. A file that becomes a link has two sections under one heading. */
function piecesOf(patch: Buffer): string[] {
  const pieces: string[] = [];
  let heading: string | undefined;
  for (const section of patch.toString('latin1').split(/(?<=\n)(?=diff --git )/)) {
    const [line] = section.split('\n', 1);
    pieces.push(line === heading ? pieces.pop() + section : section);
    heading = line;
  }
  return pieces;
}

/**
 * What differs between two trees or commits. Secret files are left out altogether, and one that
 * holds a private key on either side is named without its content.
 */
export async function changesBetween(
  repository: Repository,
  from: string,
  to: string,
  { path, binary }: { path?: string; binary?: boolean } = {},
): Promise<Changes> {
  const range = [from, to, '--', ...(path ? [path] : [])];
  const [raw, whole] = await Promise.all([
    repository.git([...DIFF, '-z', ...range]),
    repository.git([...DIFF, '-p', ...(binary ? ['--binary'] : []), ...range]),
  ]);
  const pieces = piecesOf(whole);
  const records = [...raw.toString('latin1').matchAll(RECORD)]
    .map(([, oldMode, newMode, old = '', fresh = '', kind = '', name = ''], index) => ({
      path: readable(name),
      change: KINDS[kind] ?? 'changed',
      blobs: [...(isBlob(oldMode) ? [old] : []), ...(isBlob(newMode) ? [fresh] : [])],
      piece: pieces[index] ?? '',
    }))
    .filter((record) => repository.shows(record.path));

  const keys = await keysAmong(
    repository,
    records.flatMap(({ blobs }) => blobs),
  );
  const files: ChangedFile[] = [];
  let patch = '';
  for (const { blobs, piece, ...file } of records) {
    const withheld = blobs.some((blob) => keys.has(blob));
    files.push({ ...file, withheld });
    if (!withheld) patch += piece;
  }
  return { files, patch: Buffer.from(patch, 'latin1') };
}

import { randomUUID } from 'node:crypto';
import { access, chmod, chown, constants, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import { storable, type Settings } from '@waggle/platform';
import type { Entry } from './folder.js';
import { writeWhole } from './new-files.js';
import { diskFault, noSuchPath } from './paths.js';
import { sourceText } from './source-text.js';
import type { Target } from './writes.js';

export interface Edit {
  file: Entry;
  bytes: Buffer;
  diff: string;
}

/** Works out what replacing `old` would do, and changes nothing. */
export async function planEdit(
  { folder, inner, path, repository }: Target,
  old: string,
  fresh: string,
  { WAGGLE_EDIT_MAX_BYTES, WAGGLE_EDIT_MAX_LINES, WAGGLE_WRITE_CHARS }: Settings,
): Promise<Edit> {
  const refuse = (cause: string) =>
    new WaggleError('CONFLICT', `Cannot edit ${JSON.stringify(path)}: ${cause}`);
  const file = await folder.find(inner);
  if (!file && repository)
    throw refuse('there is no such file, or git ignores it, or it is in a submodule.');
  if (!file) throw noSuchPath(path);
  if (!file.stats.isFile()) throw refuse('it is a folder.');
  if (file.realPath !== join(folder.root, inner)) {
    throw refuse("its path has a link in it. Use the file's own path.");
  }
  await access(file.realPath, constants.W_OK).catch(diskFault('edit', path));

  const before = await sourceText(folder, file, WAGGLE_EDIT_MAX_BYTES, refuse);
  const { text, bytes } = before.replace(old, fresh);
  if (text === before.text) throw refuse('new_text is the same as old_text.');

  const { structuredPatch } = await import('diff');
  const options = { context: 3, maxEditLength: WAGGLE_EDIT_MAX_LINES };
  const hunks = structuredPatch('', '', before.text, text, '', '', options)?.hunks;
  const lines = hunks?.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const diff = lines && [`--- a/${path}`, `+++ b/${path}`, ...lines, ''].join('\n');
  if (!diff || diff.length > WAGGLE_WRITE_CHARS) {
    throw refuse('the diff would be too long to review. Make smaller edits.');
  }
  return { file, bytes, diff: storable(diff) };
}

/** Whether two diffs make the same change between the same lines, wherever those have moved. */
export function isSameChange(one: string, other = ''): boolean {
  const unplaced = (diff: string) => diff.replace(/(?<=\n)@@ [^\n]*/g, '@@');
  return unplaced(one) === unplaced(other);
}

/** Nobody sees half of the new content, and the file keeps its mode and owner. */
export async function saveEdit({ file, bytes }: Edit): Promise<void> {
  const { realPath, stats } = file;
  const draft = join(dirname(realPath), `.waggle-${randomUUID()}`);
  try {
    await writeWhole(draft, bytes, 0o600);
    // Only root can give a file away.
    await chown(draft, stats.uid, stats.gid).catch(() => undefined);
    await chmod(draft, stats.mode & 0o777);
    await rename(draft, realPath);
  } catch (error) {
    await rm(draft, { force: true });
    diskFault('edit', file.path)(error);
  }
}

import { posix } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { folderOf, foldersAbove, type Bundle, type BundleFile } from '../bundles/bundle.js';
import { innerPath } from '../bundles/paths.js';
import { dataPathsIn } from '../contract/contract.js';
import { fieldsOf } from '../contract/parsed-files.js';
import { isStandard, readSkill, type FoundSkill, type Reading } from './skill.js';

const ABOUT_THE_FOLDER = /^(readme|license|changelog|contributing)\b/i;

/** Files that are read at once, before other work gets a turn. */
const BATCH = 50;

export async function inBatches<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += BATCH) {
    results.push(...(await Promise.all(items.slice(from, from + BATCH).map(work))));
    await breathe();
  }
  return results;
}

/** `SKILL.md`, or `NAME/NAME.md`. */
export function ownsFolder(path: string): boolean {
  return isStandard(path) || posix.basename(path, '.md') === posix.basename(folderOf(path));
}

/** What a contract names, as paths in its bundle. Those that lead out are left out. */
export function pathsNamed({ path }: BundleFile, written: string[]): string[] {
  const inner = written.flatMap((each) => innerPath(each) ?? []);
  return inner.map((each) => [folderOf(path), each].filter(Boolean).join('/'));
}

/**
 * The contracts in a bundle: `SKILL.md` and `NAME/NAME.md`, any Markdown file at the top, and others
 * that have the fields of one. What lies in a skill's data, or beside or below a `SKILL.md`, is none.
 */
export async function findContracts(bundle: Bundle): Promise<BundleFile[]> {
  const markdown = bundle.files.filter(({ path }) => /\.md$/i.test(path));
  const standard = new Set(
    markdown.filter(({ path }) => isStandard(path)).map(({ path }) => folderOf(path)),
  );
  const candidates = markdown.filter(({ path }) => {
    const above = [...foldersAbove(path), ''].slice(isStandard(path) ? 1 : 0);
    return !above.some((folder) => standard.has(folder));
  });

  const read = await inBatches(candidates, async (file) => ({
    file,
    fields: await fieldsOf(file),
  }));
  const data = new Set(
    read.flatMap(({ file, fields }) =>
      pathsNamed(file, fields ? dataPathsIn(fields) : []).filter(
        (path) => path !== folderOf(file.path),
      ),
    ),
  );
  const contracts = read.filter(({ file: { path }, fields }) => {
    if (ownsFolder(path) || fields?.has('execution_mode')) return true;
    if ([path, ...foldersAbove(path)].some((each) => data.has(each))) return false;
    if (fields?.has('name') && fields.has('description')) return true;
    return !folderOf(path) && !ABOUT_THE_FOLDER.test(path);
  });
  return contracts.map(({ file }) => file);
}

/** Every skill in a bundle. Of two that work and have one name, the second is broken. */
export async function findSkills(bundle: Bundle, reading?: Reading): Promise<FoundSkill[]> {
  const contracts = await findContracts(bundle);
  const found = await inBatches(contracts, ({ path }) => readSkill(bundle, path, reading));
  const taken = new Map<string, string>();
  return found.map((skill) => {
    if ('error' in skill) return skill;
    const { name, description, path } = skill;
    const first = taken.get(name.toLowerCase());
    if (first) return { name, description, path, error: `${first} has this name already.` };
    taken.set(name.toLowerCase(), path);
    return skill;
  });
}

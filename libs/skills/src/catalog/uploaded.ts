import { posix } from 'node:path';
import { Bundle, fileOf, folderOf, foldersAbove, type BundleFile } from '../bundles/bundle.js';
import { checkTotal, refusal, storablePath, type BundleLimits } from '../bundles/paths.js';
import type { NamedBundle } from '../bundles/stored-bundles.js';
import { isZip, unzip } from '../bundles/unzip.js';
import { dataPathsIn, textIn } from '../contract/contract.js';
import { fieldsOf } from '../contract/parsed-files.js';
import { findContracts, inBatches, ownsFolder, pathsNamed } from './find-skills.js';
import { readSkill } from './skill.js';

/** A zip of a folder of skills has that folder at its top. */
function unwrapped(bundle: Bundle): Bundle {
  const top = foldersAbove(bundle.files[0]?.path ?? '').at(-1);
  if (!top || bundle.at(top).length < bundle.files.length) return bundle;
  const isSkill = bundle.files.some(({ path }) => folderOf(path) === top && ownsFolder(path));
  return isSkill ? bundle : bundle.within(top);
}

async function filesNamedBy(bundle: Bundle, entry: BundleFile): Promise<BundleFile[]> {
  const fields = await fieldsOf(entry);
  if (!fields) return [entry];
  const single = ['executor', 'input_schema', 'output_schema'];
  const written = [...single.flatMap((name) => textIn(fields, name) ?? []), ...dataPathsIn(fields)];
  return [entry, ...pathsNamed(entry, written).flatMap((path) => bundle.at(path))];
}

/** A skill takes its whole folder if it is alone in it, and otherwise the files that it names. */
async function split(bundle: Bundle, contracts: BundleFile[]): Promise<NamedBundle[]> {
  const among = new Bundle(contracts);
  return inBatches(contracts, async (entry) => {
    const folder = folderOf(entry.path);
    const isAlone = folder ? among.at(folder).length === 1 : contracts.length === 1;
    const own = isAlone ? bundle : new Bundle(await filesNamedBy(bundle, entry));
    const { name } = await readSkill(bundle, entry.path);
    return { name, entry: posix.basename(entry.path), bundle: own.within(folder) };
  });
}

/** The skills in one Markdown file or in a zip, each as a bundle of its own. */
export async function skillsInUpload(
  fileName: string,
  bytes: Buffer,
  limits: BundleLimits,
): Promise<NamedBundle[]> {
  const bundle = isZip(bytes)
    ? unwrapped(await unzip(bytes, limits))
    : new Bundle([fileOf(storablePath(fileName), bytes)]);
  const contracts = await findContracts(bundle);
  if (contracts.length === 0) {
    throw refusal(
      'It holds no skill. Upload NAME.md, or a folder or zip with NAME.md or SKILL.md.',
    );
  }
  const skills = await split(bundle, contracts);
  const names = new Set<string>();
  for (const { name } of skills) {
    if (names.has(name.toLowerCase())) throw refusal(`It holds two skills named ${name}.`);
    names.add(name.toLowerCase());
  }
  checkTotal(
    skills.flatMap((skill) => skill.bundle.files),
    limits,
  );
  return skills;
}
